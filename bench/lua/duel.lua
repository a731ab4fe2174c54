-- The duel with one coroutine for each agent, for Lua 5.4 and LuaJIT. It is written for speed: an agent's
-- fields are locals, its leaves are loops in place, and while it waits it is not resumed.

local roll = ... -- from a random state, the next one and its number
local wrap, yield = coroutine.wrap, coroutine.yield

-- A bare yield ends the agent's tick, and yield(n) sleeps for n ticks.
local function duel(home, state)
    local x, dmg, rand = home, 0, 0
    yield(function() return x, dmg end)

    state, rand = roll(state)
    yield(1 + rand % 112)
    while true do
        state, rand = roll(state)
        for _ = 1, 10 + rand % 51 do
            x = x + 1
            yield()
        end
        state, rand = roll(state)
        for _ = 1, 5 + rand % 16 do
            dmg = dmg + x
            yield()
        end
        for _ = 1, x - home do
            x = x - 1
            yield()
        end
        yield(30)
    end
end

local minds, readers, wakes = {}, {}, {}
local clock = 0

function spawn(home, seed)
    local i, mind = #minds + 1, wrap(duel)
    minds[i], readers[i], wakes[i] = mind, mind(home, seed), 0
end

function tick()
    clock = clock + 1
    local minds, wakes, now = minds, wakes, clock
    for i = 1, #minds do
        if wakes[i] <= now then
            local ticks = minds[i]()
            if ticks then wakes[i] = now + ticks end
        end
    end
end

-- LuaJIT cannot trace through a resume, and this loop is faster interpreted than cut into a trace at each one.
if jit then jit.off(tick) end

-- The x and dmg of an agent, counted from 1.
function fields(i)
    return readers[i]()
end

-- The Lua binding, inside LÖVE. It reports in the Test Anything Protocol.
local ploy = require("ploy")

local function equal(got, expected)
    if got ~= expected then error(("expected\n%s\nbut got\n%s"):format(tostring(expected), tostring(got)), 2) end
end

local function raises(part, action, ...)
    local is_done, message = pcall(action, ...)
    if is_done or not message:find(part, 1, true) then error(("expected `%s`, got %s"):format(part, message), 2) end
end

local function open_game()
    local game = { lines = {}, errors = {} }
    local world = ploy.world({ seed = 7, on_error = function(message) table.insert(game.errors, message) end })
    local function note(text) table.insert(game.lines, text) end
    world.log = function(text, kind) if kind == "print" then note(text) end end
    world:define_type("Thing { var x: int }")
    world:define_event("Shout(words: string, is_loud: bool)")
    world:define_strategy("Walk(goal: int) for Thing { var steps: int }", function(me, walk)
        me.x, walk.steps = me.x + 1, walk.steps + 1
        if me.x == walk.goal then return world:succeed(walk.steps) end
    end)
    world:define_strategy("Bow(to: Unit) for Unit", function()
        if world:outcome() then return world:pass_on() end
        local step
        game.ticket, step = world:take_ticket()
        return step
    end, function(_, bow) note(("the bow to %s has %s"):format(bow.to, (world:outcome()))) end)
    world:define_strategy("Pace() for Unit { var phase: int }", function(_, pace)
        pace.phase = pace.phase + 1
        if pace.phase == 1 then return world:wait_ticks(2) end
        if pace.phase == 2 then return world:call("Rest", 1) end
        note(("the rest has %s with %d after %g s"):format(world:outcome(), select(2, world:outcome()), world:elapsed()))
        return ploy.SUCCEED_AT_ONCE
    end)
    world:define_strategy("Stumble() for Unit", function() error("a loose stone") end)
    world:define_function("blend(share: float, at: vec2, name: string, who: Unit?) -> vec3 for Unit",
        function(me, share, at, name, who) return { x = at.y * share, y = #name, z = who.hp + me.x } end)
    world:define_function("broken() -> int", function() error("out of order") end)
    world:listen("Shout", function(shout, sender)
        note(("%s shouts %s%s"):format(sender, shout.words, shout.is_loud and "!" or "."))
    end)
    game.world, game.note = world, note
    return game, world
end

local function loaded_game()
    local game, world = open_game()
    world:load("scene.ploy")
    return game, world
end

local function run(world, ticks)
    for _ = 1, ticks do world:tick(0.25) end
end

local cases = {}
local function case(name, body) cases[#cases + 1] = { name = name, body = body } end

case("the scene plays as in the other bindings, across a save", function()
    local first, world = loaded_game()
    local host, guest = world:spawn("Unit", { name = "Åsa", x = -1 }), world:spawn("Unit")
    world:tune("GOAL", 3)
    world:order(host, "Visit", guest, "good day")
    run(world, 2)
    local save, guest_id = world:save(), world:id_of(guest)
    world:free()
    equal(#first.lines, 0)

    local game
    game, world = open_game()
    world:load_save(save)
    guest = world:agent_of(guest_id)
    equal(guest, world:agents("Unit")[2])
    world:listen("Died", function(died) game.note(("a death at height %g"):format(died.at.z)) end)
    run(world, 4)
    equal(world:complete(game.ticket, "come in"), true)
    run(world, 6)
    world:send(guest, "Hurt", 10)
    equal(world:fail(game.ticket), false)
    run(world, 1)
    game.note("hash " .. world:hash())
    equal(table.concat(game.lines, "\n") .. "\n", love.filesystem.read("scene.expected"))
    equal(#game.errors, 2)
    assert(game.errors[1]:find("a loose stone") and game.errors[2]:find("out of order"))
end)

case("fields are read and written, and an agent is one table", function()
    local _, world = loaded_game()
    local unit, other = world:spawn("Unit"), world:spawn("Unit", { place = { x = 0.5, y = 0, z = 9 } })
    unit.hp, unit.name, unit.friend = unit.hp + 1, "Bo", other
    equal(unit.hp .. unit.name .. other.place.x, "11Bo0.5")
    equal(unit.friend, other)
    equal(world:agents()[1], unit)
    assert(world:describe(unit):find("hp: 11"))
    equal(world:destroy(other), true)
    equal(unit.friend, nil)
    equal(other.hp, nil)
    equal(world:is_alive(other), false)
    equal(world:order(other, "Rest", 1), false)
end)

case("orders queue, interrupts outrank, and a listener ends", function()
    local _, world = loaded_game()
    local unit, heard = world:spawn("Unit"), 0
    world:order(unit, "Walk", 1)
    world:queue(unit, "Walk", 3)
    equal(world:interrupt(unit, 2, "Rest", 2), true)
    equal(world:interrupt(unit, 1, "Rest", 2), false)
    run(world, 2)
    equal(unit.x, 0)
    run(world, 5)
    equal(unit.x, 3)
    local stop = world:listen("Hurt", function(hurt) heard = heard + hurt.amount end)
    world:emit("Hurt", 2)
    stop()
    world:emit("Hurt", 3)
    equal(heard .. " " .. unit.hp, "2 5")
end)

case("a reload changes running minds, and one with an error changes nothing", function()
    local lines, text = {}, 'const N = 1\nagent Bell { idle { print("ding {N}") } }\nsetup { spawn Bell() }'
    local world = ploy.world({ read = function() return text end, log = function(line) lines[#lines + 1] = line end })
    world:load("bell.ploy")
    run(world, 1)
    text = text:gsub("ding", "dong")
    world:reload("bell.ploy")
    text = text:gsub("{N}", "{M}")
    raises("bell.ploy:2:", world.reload, world, "bell.ploy")
    run(world, 1)
    equal(table.concat(lines, "|"), "tick 1: Bell#1: ding 1|tick 2: Bell#1: dong 1")
    world:tune("N", 5)
    equal(world:constant("N"), 5)
    world:tune("N", nil)
    equal(world:constant("N"), 1)
end)

case("a mistake raises an error that names it", function()
    local _, world = loaded_game()
    local unit = world:spawn("Unit")
    raises("no type `Orc`", world.spawn, world, "Orc")
    raises("Unit has no `mana`", world.spawn, world, "Unit", { mana = 1 })
    raises("`hp` must be an int, not 1.5", function() unit.hp = 1.5 end)
    raises("mana", function() return unit.mana end)
    raises("lacks a value for `ticks`", world.order, world, unit, "Rest")
    raises("argument 1 must be", world.order, world, unit, "Rest", print)
    raises("no agent of this world", world.destroy, ploy.world(), unit)
    raises("for a strategy's callbacks", world.wait, world, 1)
    raises("no ticket", world.complete, world, "12")
    raises("no id of an agent", world.agent_of, world, unit)
    raises("no such file", world.reload, world, "absent.ploy")
    raises("ploy_world_load", world.load_save, world, "junk")
    world:free()
    raises("freed", world.tick, world, 1)
end)

case("no mistake in a callback leaves it", function()
    local errors = {}
    local world = ploy.world({ log = function() error("in the log") end, on_error = function(message)
        errors[#errors + 1] = tostring(message):match("[^\n]*")
        error("and again")
    end })
    local mistakes = {
        function() return true end,
        function(_, state) state.n = "seven" end,
        function() world:tick(1) end,
        function() world:free() end,
        function() coroutine.yield() end,
        function() error({}) end,
    }
    world:define_strategy("Err(which: int) { var n: int }", function(me, state) return mistakes[state.which](me, state) end)
    world.read = function()
        return "host strategy Err(which: int)\nagent A { var caught: int\n"
            .. "idle { for i in 1..7 { try { Err(i) } else { self.caught += 1 } }\nprint(\"done\"); wait 9s } }"
    end
    world:load("errs.ploy")
    local agent = world:spawn("A")
    coroutine.wrap(run)(world, 1)
    equal(agent.caught, #mistakes)
    assert(errors[2]:find("`n` must be an int") and errors[#errors]:find("in the log"))
end)

local function open_coop()
    local world = ploy.world({ on_error = function() end })
    world:define_strategy("Brood(about: Hen?) for Hen { var mood: string }", function(me, brood)
        if brood.mood == "" then brood.mood = "broody" end
        me.mood, me.is_alone = brood.mood, brood.about == nil
    end)
    world:define_strategy("Trip() for Hen", function()
        world:take_ticket()
        error("a loose stone")
    end)
    world:define_function("weigh(at: vec2 = vec2(1, 2), // as (x: 1)\n n: int = 5) -> int",
        function(_, ...) return 10 * select("#", ...) + select(2, ...) end)
    return world
end

case("new strings, agents that have gone, late errors and defaults are all carried", function()
    local world, later = open_coop(), open_coop()
    world:load("edges.ploy")
    local hen, pal = world:spawn("Hen"), world:spawn("Hen")
    world:order(hen, "Live", pal)
    run(world, 1)
    equal(("%d %s %s"):format(hen.weight, hen.is_caught, hen.is_alone), "25 true false")
    world:destroy(pal)
    later:load_save(world:save())
    equal(later:agents()[1].mood, "broody")
    run(world, 1)
    run(later, 1)
    equal(hen.is_alone, true)
    equal(later:hash(), world:hash())
    raises("NUL", function() hen.mood = "a\0b" end)
end)

case("a field is read whole, however eager the collector is", function()
    local _, world = loaded_game()
    local unit, sum = world:spawn("Unit", { place = { x = 1, y = 2, z = 3 } }), 0
    debug.sethook(function() collectgarbage() end, "", 1) -- after every instruction
    for _ = 1, 3 do sum = sum + unit.place.z end
    debug.sethook()
    equal(sum, 9)
end)

case("hot loops and collected worlds do no harm", function()
    for _ = 1, 300 do
        local _, world = loaded_game()
        world:order(world:spawn("Unit"), "Bow", world:spawn("Unit"))
        run(world, 1)
    end
    collectgarbage()
    local _, world = loaded_game()
    local unit = world:spawn("Unit")
    world:order(unit, "Walk", -1)
    run(world, 5000)
    equal(unit.x, 5000)
end)

function love.load()
    local failures = 0
    for number, each in ipairs(cases) do
        local is_done, message = xpcall(each.body, debug.traceback)
        print(("%s %d - %s"):format(is_done and "ok" or "not ok", number, each.name))
        if not is_done then failures = failures + 1 print("# " .. message:gsub("\n", "\n# ")) end
    end
    love.event.quit(failures > 0 and 1 or 0)
end

function love.errorhandler(message)
    print(debug.traceback(message))
    os.exit(1)
end

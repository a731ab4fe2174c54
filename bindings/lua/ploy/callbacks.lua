-- What Ploy calls. LuaJIT has room for few C callbacks, so there is one of each kind, and its `user` is the
-- number of a closure. No error may leave one.
local ffi = require("ffi")
local folder = (...):gsub("callbacks$", "")
local C, values = require(folder .. "native"), require(folder .. "values")

jit.off(true, true) -- Compiled code must not call what calls back.

local callbacks = {}

local CONTINUE, FAIL, HANDS_ON = 0x00, 0x41, 0x08
local TRACE_ERROR, SEVERITY_ERROR, KIND_NONE = 0, 0, 0
local trace_kinds = { [0] = "error", "limit", "dropped", "failed", "idle failed", "started", "ended", "print" }

-- A world keeps its closures alive, and they end with it.
local closures, last_number = setmetatable({}, { __mode = "v" }), 0

--- Gives the `user` that stands for a table, which gets the world as `world`.
---@param world ploy.World
---@param closure table
---@return ffi.cdata*
function callbacks.enrol(world, closure)
    last_number = last_number + 1
    closure.world, closures[last_number], world.closures[closure] = world, closure, true
    return ffi.cast("void *", last_number)
end

local function closure_of(user)
    return closures[tonumber(ffi.cast("intptr_t", user))]
end

-- Runs `body(closure, ...)` with the frame as the world's context. Returns as pcall does.
local function guarded(user, frame, body, ...)
    local closure = closure_of(user)
    if not closure then return false end -- The world is being collected.
    local world = closure.world
    local outer = world.frame
    world.frame = frame or outer
    local is_done, result = xpcall(body, debug.traceback, closure, ...)
    if not is_done then pcall(world.on_error, result) end
    world.frame = outer
    return is_done, result
end

-- The state is a copy, so that nobody can keep a pointer into the world. As in a field, an agent that is gone is nil.
local function read_state(world, members, data)
    local state = values.read_all(world, members, data)
    for name, value in pairs(state) do
        if type(value) == "table" and rawget(value, values.ID) and not world:is_alive(value) then state[name] = nil end
    end
    return state
end

local function update(closure, frame, data)
    local world, strategy = closure.world, closure.strategy
    local state, before = read_state(world, strategy.members, data), {}
    for name, value in pairs(state) do before[name] = value end
    local step = closure.update(world:agent_by_bits(C.ploy_me(frame).bits), state)
    values.write_all(world, strategy, data, state, before)
    if step == nil then return CONTINUE end
    if type(step) ~= "table" or not step.step then error("ploy: an update must return a step or nothing", 0) end
    return step.step
end

local function cleanup(closure, frame, data)
    local world = closure.world
    closure.cleanup(world:agent_by_bits(C.ploy_me(frame).bits), read_state(world, closure.strategy.members, data))
end

local function call_function(closure, frame, args, result)
    local world, list, count = closure.world, {}, 0
    while args[count].kind ~= KIND_NONE do
        list[count + 1], count = values.read(world, args[count].kind, args[count].as), count + 1
    end
    local value = closure.call(world:agent_by_bits(C.ploy_me(frame).bits), unpack(list, 1, count))
    values.write(world, result.kind, result.as, value, "the result")
end

local function hear(closure, frame, payload)
    local world = closure.world
    closure.hear(values.read_all(world, closure.event.members, payload), world:agent_by_bits(C.ploy_sender(frame).bits))
end

local function log(closure, trace)
    local file = ffi.string(trace.file)
    if trace.kind == TRACE_ERROR and trace.agent.bits == 0 and file == "" then return end -- The call raises it.
    closure.world.log(ffi.string(trace.text), trace_kinds[trace.kind])
end

local function diagnose(closure, diagnostic)
    local text = ffi.string(diagnostic.text):gsub("\n$", "")
    if diagnostic.severity == SEVERITY_ERROR then
        table.insert(closure.errors, text)
    else
        closure.world.log(text, "warning")
    end
end

local function read(closure, path, file)
    local text = closure.world.read(ffi.string(path))
    if text then C.ploy_file_add(file, text, #text) end
    return text ~= nil
end

callbacks.update = ffi.cast("ploy_update_fn *", function(frame, data)
    local is_done, step = guarded(C.ploy_user(frame), frame, update, frame, data)
    return is_done and step or FAIL + HANDS_ON
end)
callbacks.cleanup = ffi.cast("ploy_notify_fn *", function(frame, data)
    guarded(C.ploy_user(frame), frame, cleanup, frame, data)
end)
callbacks.call_function = ffi.cast("ploy_function_fn *", function(frame, args, result)
    if not guarded(C.ploy_user(frame), frame, call_function, frame, args, result) then
        C.ploy_function_misuse(frame, "it has raised an error")
    end
end)
callbacks.hear = ffi.cast("ploy_handler_fn *", function(frame, user, payload)
    guarded(user, frame, hear, frame, payload)
end)
callbacks.log = ffi.cast("ploy_log_fn *", function(user, trace) guarded(user, nil, log, trace) end)
callbacks.diagnose = ffi.cast("ploy_diagnose_fn *", function(user, diagnostic)
    guarded(user, nil, diagnose, diagnostic)
end)
callbacks.read = ffi.cast("ploy_read_fn *", function(user, path, file)
    local is_done, is_found = guarded(user, nil, read, path, file)
    if not (is_done and is_found) then return "no such file" end
    return nil
end)

return callbacks

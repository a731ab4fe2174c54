-- Ploy for LÖVE and LuaJIT. docs/engines/lua.md is the guide.
local ffi = require("ffi")
local folder = (...):gsub("%.init$", "") .. "."
local C, values, callbacks = require(folder .. "native"), require(folder .. "values"), require(folder .. "callbacks")
local World, definition = require(folder .. "world"), values.definition
for _, part in ipairs({ "agents", "messages", "steps" }) do require(folder .. part) end

jit.off(true, true) -- Compiled code must not call what calls back.

---@class ploy.Step What an update returns.
---@field package step integer

local ploy = {
    version = ffi.string(C.ploy_version()),
    SUCCEED = { step = 0x11 }, ---@type ploy.Step has acted, and ends
    FAIL = { step = 0x41 }, ---@type ploy.Step
    SUCCEED_AT_ONCE = { step = 0x19 }, ---@type ploy.Step has found nothing to do, and hands the tick on
    FAIL_AT_ONCE = { step = 0x49 }, ---@type ploy.Step
}

local function read_file(path)
    if love then return (love.filesystem.read(path)) end
    local file = io.open(path, "rb")
    local text = file and file:read("*a")
    if file then file:close() end
    return text
end

local function print_first(text)
    print(text)
end

---@param options? { seed: integer?, log: function?, on_error: function?, read: function? }
---@return ploy.World
function ploy.world(options)
    options = options or {}
    local world = setmetatable({
        log = options.log or print_first,
        on_error = options.on_error or print_first,
        read = options.read or read_file,
        closures = {},
        texts = {},
        known = setmetatable({}, { __mode = "v" }),
    }, World)
    world.loading = {}
    world.loading_user = callbacks.enrol(world, world.loading)
    local def = definition("ploy_world_def", { log = callbacks.log, log_user = world.loading_user, seed = options.seed })
    local fault = ffi.new("ploy_error")
    local handle = C.ploy_world_create(def, fault)
    if handle == nil then error("ploy: " .. ffi.string(fault.message), 0) end
    world.handle = ffi.gc(handle, function(lost) C.ploy_world_free(lost) end)
    world:check(C.ploy_script_enable(handle))
    return world
end

--- Ends every task, with its cleanups. A world that is only collected runs none of Lua's.
function World:free()
    if not self.handle then return end
    self:check(C.ploy_world_free(self:context()))
    ffi.gc(self.handle, nil)
    self.handle = nil
end

---@param seconds number
function World:tick(seconds)
    self:check(C.ploy_world_tick(self:context(), seconds))
end

--- The number of the tick that is running, or of the last.
---@return integer
function World:now()
    return tonumber(C.ploy_now(self:context()))
end

---@return string hash 16 hexadecimal digits
function World:hash()
    return bit.tohex(C.ploy_world_hash(self:context()), 16)
end

---@return string bytes
function World:save()
    local save = ffi.new("ploy_bytes")
    self:check(C.ploy_world_save(self:context(), save))
    return ffi.string(save.data, save.size)
end

--- Puts a save in the place of all that the world has. Define the same things first.
---@param bytes string
function World:load_save(bytes)
    self:check(C.ploy_world_load(self:context(), bytes, #bytes, nil))
end

-- What the game offers, each under what a script writes after `host agent`, `host event` and so on

---@param declaration string
function World:define_type(declaration)
    self:check(C.ploy_type_bind(self:context(), declaration))
end

--- For a command too.
---@param declaration string
function World:define_event(declaration)
    self:check(C.ploy_event_bind(self:context(), declaration))
end

--- `state` has the parameters and the `var`s. An update that returns nothing runs again in the next tick.
---@param declaration string
---@param update fun(me: ploy.Agent, state: table): ploy.Step?
---@param cleanup? fun(me: ploy.Agent, state: table)
function World:define_strategy(declaration, update, cleanup)
    local closure = { update = update, cleanup = cleanup }
    local rest = definition("ploy_strategy", { update = callbacks.update, cleanup = cleanup and callbacks.cleanup })
    self:check(C.ploy_strategy_bind(self:context(), declaration, rest, callbacks.enrol(self, closure)))
    closure.strategy = self:find(C.ploy_strategy_find, "strategy", declaration:match("([%w_]+)%s*%("))
end

--- `me` is nil where no agent calls it.
---@param declaration string
---@param call fun(me: ploy.Agent?, ...: ploy.Value): ploy.Value
function World:define_function(declaration, call)
    local user = callbacks.enrol(self, { call = call })
    self:check(C.ploy_function_bind(self:context(), declaration, callbacks.call_function, user))
end

--- Says that the functions with `reads announced` may have other results from now on.
function World:announce()
    self:check(C.ploy_announce(self:context()))
end

-- Scripts

local function compile(world, load, ...)
    local count = select("#", ...)
    local sources = ffi.new("ploy_source[?]", count)
    for i = 1, count do sources[i - 1].name = select(i, ...) end
    world.loading.errors = {}
    local status = load(world:context(), definition("ploy_script_def", {
        source_count = count, sources = sources,
        read = callbacks.read, read_user = world.loading_user,
        diagnose = callbacks.diagnose, diagnose_user = world.loading_user,
    }))
    if #world.loading.errors > 0 then error(table.concat(world.loading.errors, "\n"), 0) end
    world:check(status)
    return sources -- which must last until here
end

--- Loads files with their imports, and runs their `setup`. An error has all that the compiler has found.
---@param ... string
function World:load(...)
    compile(self, C.ploy_script_load, ...)
end

--- Puts these files in the place of the running scripts. After an error the old ones go on.
---@param ... string
function World:reload(...)
    compile(self, C.ploy_script_reload, ...)
end

---@param name string
---@return ploy.Value
function World:constant(name)
    local value = ffi.new("ploy_value")
    self:check(C.ploy_constant_get(self:context(), name, value))
    return values.unbox(self, value)
end

--- With nil it gives the constant back to the script.
---@param name string
---@param value ploy.Value
function World:tune(name, value)
    local box = value ~= nil and values.box(self, value, "`" .. name .. "`") or nil
    self:check(C.ploy_constant_set(self:context(), name, box))
end

--- From 0 up to 1, out of the stream of the callback's agent or of the host.
---@return number
function World:random()
    return C.ploy_random_unit(self:context())
end

return ploy

-- Ploy's values as Lua's, and back.
local ffi = require("ffi")
local C = require(((...):gsub("values$", "native")))

jit.off(true, true) -- Compiled code must not call what calls back.

local values = {}

---@alias ploy.Vector { x: number, y: number, z: number? }
---@alias ploy.Ticket string It can be stored, and stays good across a save.
---@alias ploy.Value nil|boolean|number|string|ploy.Vector|ploy.Agent

-- Of ploy_kind. The binding takes 64 bits for a string.
local BOOL, INT, STRING, FLOAT, VEC2, VEC3, AGENT = 1, 6, 9, 10, 12, 13, 14
local names = { [BOOL] = "a bool", [INT] = "an int", [STRING] = "a string", [FLOAT] = "a float",
                [VEC2] = "a vec2", [VEC3] = "a vec3", [AGENT] = "an agent" }
local pointers = {}
for kind, name in pairs({ [BOOL] = "bool", [INT] = "int32_t", [STRING] = "uint64_t", [FLOAT] = "float",
                          [VEC2] = "float", [VEC3] = "float", [AGENT] = "uint64_t" }) do
    pointers[kind] = ffi.typeof(name .. " *")
end

--- The key under which an agent has its id. No field can have it.
values.ID = {}

---@param value any
---@return integer? kind
local function kind_of(value)
    local kind = type(value)
    if kind == "number" then return value % 1 == 0 and value >= -2 ^ 31 and value < 2 ^ 31 and INT or FLOAT end
    if kind == "boolean" then return BOOL end
    if kind == "string" then return STRING end
    if value == nil or (kind == "table" and rawget(value, values.ID)) then return AGENT end
    if kind == "table" and type(value.x) == "number" and type(value.y) == "number" then
        return value.z and VEC3 or VEC2
    end
end

---@param world ploy.World
---@param kind integer
---@param address ffi.cdata*
---@return ploy.Value
function values.read(world, kind, address)
    if not pointers[kind] then return nil end
    local at = ffi.cast(pointers[kind], address)
    if kind == STRING then return world:text_of(at[0]) end
    if kind == AGENT then return world:agent_by_bits(at[0]) end
    if kind == VEC2 or kind == VEC3 then return { x = at[0], y = at[1], z = kind == VEC3 and at[2] or nil } end
    return at[0]
end

---@param world ploy.World
---@param kind integer
---@param address ffi.cdata*
---@param value ploy.Value
---@param what string for the message
function values.write(world, kind, address, value, what)
    local given = kind_of(value)
    if given ~= kind and not (given == INT and kind == FLOAT) then
        error(("ploy: %s must be %s, not %s"):format(what, names[kind] or "a value of Ploy's", tostring(value)), 0)
    end
    local at = ffi.cast(pointers[kind], address)
    if kind == STRING then
        if value:find("%z") then error(("ploy: %s cannot have a NUL in it"):format(what), 0) end
        at[0] = C.ploy_string_intern(world:context(), value)
        world.texts[tostring(at[0])] = value
    elseif kind == AGENT then
        at[0] = value and world:handle_of(value).bits or 0
    elseif kind == VEC2 or kind == VEC3 then
        at[0], at[1] = value.x, value.y
        if kind == VEC3 then at[2] = value.z end
    else
        at[0] = value
    end
end

--- Reads a ploy_value.
---@param world ploy.World
---@param box ffi.cdata*
---@return ploy.Value
function values.unbox(world, box)
    return (values.read(world, box.kind, box.as)) -- No tail call: `box.as` does not keep the box from the collector.
end

--- A ploy_value of the kind that the value has.
---@param world ploy.World
---@param value ploy.Value
---@param what string
---@return ffi.cdata*
function values.box(world, value, what)
    local box = ffi.new("ploy_value", kind_of(value) or 0)
    values.write(world, box.kind, box.as, value, what)
    return box
end

--- Calls `visit(name, kind, address)` for each member of the struct at `data` that is no list.
---@param members ffi.cdata*
---@param data ffi.cdata*
---@param visit fun(name: string, kind: integer, address: ffi.cdata*)
function values.each_member(members, data, visit)
    local bytes = ffi.cast("char *", data)
    while members.name ~= nil do
        local name = ffi.string(members.name)
        if name:find(".", 1, true) then
            members = members + 1 -- a list's count, which its items follow
        elseif pointers[members.kind] then
            visit(name, members.kind, bytes + members.offset)
        end
        members = members + 1
    end
end

---@param world ploy.World
---@param members ffi.cdata*
---@param data ffi.cdata*
---@return table<string, ploy.Value>
function values.read_all(world, members, data)
    local all = {}
    values.each_member(members, data, function(name, kind, address) all[name] = values.read(world, kind, address) end)
    return all
end

--- Writes what `all` has, and refuses a name that is no member. With `before`, which is what was read, nil is
--- a value too, and what has not changed is left alone: a string or an agent may have more in it than was read.
---@param world ploy.World
---@param description ffi.cdata*
---@param data ffi.cdata*
---@param all table<string, ploy.Value>
---@param before? table<string, ploy.Value>
function values.write_all(world, description, data, all, before)
    local known = {}
    values.each_member(description.members, data, function(name, kind, address)
        known[name] = true
        if not before and all[name] == nil then return end
        if before and (kind == STRING or kind == AGENT) and all[name] == before[name] then return end
        values.write(world, kind, address, all[name], "`" .. name .. "`")
    end)
    for name in pairs(all) do
        if not known[name] then error(("ploy: %s has no `%s`"):format(ffi.string(description.name), name), 0) end
    end
end

--- The 64 bits that `bit.tohex(bits, 16)` has written.
---@param text string
---@param what string for the message
---@return ffi.cdata*
function values.bits_of(text, what)
    if type(text) ~= "string" or #text ~= 16 or text:find("%X") then error("ploy: this is no " .. what, 0) end
    return tonumber(text:sub(1, 8), 16) * 0x100000000ULL + tonumber(text:sub(9), 16)
end

---@param ticket ffi.cdata*
---@return ploy.Ticket
function values.ticket_text(ticket)
    return bit.tohex(ticket.agent.bits, 16) .. bit.tohex(ticket.serial, 16)
end

---@param text ploy.Ticket
---@return ffi.cdata*
function values.ticket_of(text)
    text = tostring(text)
    return ffi.new("ploy_ticket", { values.bits_of(text:sub(1, 16), "ticket") }, values.bits_of(text:sub(17), "ticket"))
end

--- A definition struct with its size set.
---@param name string
---@param members table
---@return ffi.cdata*
function values.definition(name, members)
    local def = ffi.new(name, members)
    def.size = ffi.sizeof(def)
    return def
end

return values

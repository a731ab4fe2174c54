-- Agents and their fields. What returns a boolean gives false if the agent is gone.
local ffi = require("ffi")
local folder = (...):gsub("[^.]*$", "")
local C, values = require(folder .. "native"), require(folder .. "values")
local World = require(folder .. "world")

jit.off(true, true) -- Compiled code must not call what calls back.

local definition = values.definition
local ID, WORLD, UNBORN = values.ID, {}, 2

local function written_by(write, world, agent)
    local size = tonumber(write(world:context(), world:handle_of(agent), nil, 0)) + 1
    local text = ffi.new("char[?]", size)
    write(world:context(), world:handle_of(agent), text, size)
    return ffi.string(text)
end

---@class ploy.Agent Its fields are the agent's. There is one table for each agent, so it can be a key.
---@field [string] ploy.Value
local Agent = {}

local function read_field(agent, name)
    local world, value = agent[WORLD], ffi.new("ploy_value")
    return value, world:took_effect(C.ploy_field_get(world:context(), agent[ID], name, value))
end

function Agent:__index(name)
    return values.unbox(self[WORLD], (read_field(self, name)))
end

function Agent:__newindex(name, new)
    local world, value, is_alive = self[WORLD], read_field(self, name)
    if not is_alive then return end
    values.write(world, value.kind, value.as, new, "`" .. name .. "`")
    world:check(C.ploy_field_set(world:context(), self[ID], name, value))
end

function Agent:__tostring()
    return written_by(C.ploy_agent_name, self[WORLD], self)
end

---@package
function World:agent_by_bits(bits)
    if bits <= UNBORN then return nil end
    local key = tostring(bits)
    local agent = self.known[key] or setmetatable({ [ID] = ffi.new("ploy_agent", bits), [WORLD] = self }, Agent)
    self.known[key] = agent
    return agent
end

---@package
function World:handle_of(agent)
    if type(agent) ~= "table" or rawget(agent, WORLD) ~= self then
        error(("ploy: %s is no agent of this world"):format(tostring(agent)), 0)
    end
    return agent[ID]
end

--- A text that can be stored, and means the same agent after a save is loaded.
---@param agent ploy.Agent
---@return string id
function World:id_of(agent)
    return bit.tohex(self:handle_of(agent).bits, 16)
end

---@param id string
---@return ploy.Agent?
function World:agent_of(id)
    return self:agent_by_bits(values.bits_of(id, "id of an agent"))
end

--- Inside a callback it gives nil, since the agent is born later.
---@param type_name string
---@param fields? table<string, ploy.Value>
---@return ploy.Agent?
function World:spawn(type_name, fields)
    local type = self:find(C.ploy_type_find, "type", type_name)
    local data = ffi.new("uint64_t[?]", type.data_size / 8 + 1)
    ffi.copy(data, type.defaults, type.data_size)
    values.write_all(self, type, data, fields or {})
    self.in_use = data
    local agent = C.ploy_spawn(self:context(), type, definition("ploy_spawn_def", { fields = data }))
    if agent.bits == 0 then self:raise_error() end
    return self:agent_by_bits(agent.bits)
end

---@param agent ploy.Agent
---@return boolean
function World:destroy(agent)
    return self:took_effect(C.ploy_destroy(self:context(), self:handle_of(agent)))
end

---@param agent ploy.Agent?
---@return boolean
function World:is_alive(agent)
    return agent ~= nil and C.ploy_alive(self:context(), self:handle_of(agent))
end

--- The living agents of a type and those derived from it, or of all, oldest first.
---@param type_name? string
---@return ploy.Agent[]
function World:agents(type_name)
    local type, span, all = type_name and self:find(C.ploy_type_find, "type", type_name), ffi.new("ploy_span"), {}
    while C.ploy_span_next(self:context(), type, span) do
        for row = 0, tonumber(span.count) - 1 do all[#all + 1] = self:agent_by_bits(span.agents[row].bits) end
    end
    table.sort(all, function(a, b) return a[ID].bits < b[ID].bits end)
    return all
end

--- The agent's fields and stack, for people.
---@param agent ploy.Agent
---@return string
function World:describe(agent)
    return written_by(C.ploy_agent_print, self, agent)
end

-- The random numbers of the duel for LuaJIT. The product is exact in a double, but too large for bit.tobit.

local rshift = bit.rshift

return function(state)
    state = (state * 1664525 + 1013904223) % 0x100000000
    return state, rshift(state, 16)
end

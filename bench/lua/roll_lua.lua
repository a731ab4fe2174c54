-- The random numbers of the duel for Lua 5.4, in integers.

return function(state)
    state = (state * 1664525 + 1013904223) & 0xFFFFFFFF
    return state, state >> 16
end

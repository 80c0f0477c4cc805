-- Writes saves of small random games into a folder, for the fuzzer to start from.
local keepsake = require "spec.support.keepsake"

local folder = ...

local function write(name, data)
  local file = assert(io.open(folder .. "/" .. name, "wb"))
  file:write(data)
  file:close()
end

for _, movement in ipairs { "cells", "free" } do
  write(movement, keepsake.save(movement))
  if movement == "free" then
    require "spec.support.free_worlds"
  end
  for seed = 1, 40 do
    local game = require "spec.support.simulation"(seed, seed % 4 == 0 and 24 or 8)
    for tick = 1, 160 do
      game:tick(seed % 2 == 0 and 1 / 60 or 0.09)
      if tick % 40 == 0 then
        write(("%s-%d-%d"):format(movement, seed, tick), game.world:save())
      end
    end
  end
end

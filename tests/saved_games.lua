-- Plays seeded games that load and roll back at random: lua saved_games.lua [FIRST_SEED LAST_SEED]
local futures = require "spec.support.futures"
local upheaval = require "spec.support.upheaval"

local first, last, failures = tonumber(arg[1] or 1), tonumber(arg[2] or 1000), 0
for seed = first, last do
  local ok, problem = pcall(futures.compare, function()
    return upheaval.new(seed, seed % 5 < 2 and "cells" or "free")
  end, 200, upheaval.step, seed)
  if not ok then
    failures = failures + 1
    print(seed, problem)
  end
end
print(("%d passed, %d failed"):format(last - first + 1 - failures, failures))
os.exit(failures == 0 and 0 or 1)

-- Plays seeded games that load and roll back: lua saved_games.lua [FIRST_SEED LAST_SEED [KIND]]
local futures = require "spec.support.futures"
local upheaval = require "spec.support.upheaval"

local KINDS = {
  edits = function(seed)
    futures.compare(function()
      return upheaval.new(seed, seed % 5 < 2 and "cells" or "free")
    end, 200, upheaval.step, seed)
  end,
  battles = function(seed)
    futures.roll_back(seed, "cells", 200)
    futures.roll_back(seed, "free", 200)
  end,
}

local first, last, failures = tonumber(arg[1] or 1), tonumber(arg[2] or 1000), 0
for _, kind in ipairs(arg[3] and { arg[3] } or { "edits", "battles" }) do
  local failed_before = failures
  for seed = first, last do
    local ok, problem = pcall(assert(KINDS[kind], "the kinds are edits and battles"), seed)
    if not ok then
      failures = failures + 1
      print(seed, problem)
    end
  end
  print(("%s: %d of %d failed"):format(kind, failures - failed_before, last - first + 1))
end
os.exit(failures == 0 and 0 or 1)

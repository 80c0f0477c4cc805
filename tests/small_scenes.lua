-- Judges seeded small scenes by an oracle, and draws the twenty worst into a folder:
-- lua small_scenes.lua [FIRST_SEED LAST_SEED [FOLDER]]
local gridpath = require "gridpath"
local small_scene = require "spec.support.small_scene"
local walk_oracle = require "spec.support.walk_oracle"

local first, last, folder = tonumber(arg[1] or 1), tonumber(arg[2] or 1000), arg[3]

local function draw(seed)
  local scene, trails = small_scene.new(seed), {}
  walk_oracle.play(scene, function()
    for _, body in ipairs(scene.bodies) do
      trails[body.agent] = trails[body.agent] or {}
      table.insert(trails[body.agent], { body.agent:position() })
    end
  end)
  local path = { trails[scene.bodies[1].agent][1], scene.bodies[1].to }
  local file = assert(io.open(("%s/%d.svg"):format(folder, seed), "w"))
  file:write(gridpath.draw.svg(scene.grid, { world = scene.world, trails = trails, path = path }))
  file:close()
end

local tallies, faults, is_good = {}, {}, true
for seed = first, last do
  local scene = small_scene.new(seed)
  if scene then
    local verdict = walk_oracle.play(scene)
    local kind = (scene.is_free and "free, " or "cells, ") .. scene.company
    tallies[kind] = tallies[kind] or { judged = 0, failed = 0 }
    tallies[kind].judged = tallies[kind].judged + (verdict.is_judged and 1 or 0)
    if verdict.fault then
      verdict.seed, verdict.kind = seed, kind
      faults[#faults + 1], tallies[kind].failed = verdict, tallies[kind].failed + 1
      is_good = is_good and scene.company ~= "alone" and verdict.fault ~= "never ends"
    end
  end
end

table.sort(faults, function(a, b)
  return a.delay > b.delay
end)
for i, verdict in ipairs(faults) do
  print(("%d: %s: %s, %+.1f s"):format(verdict.seed, verdict.kind, verdict.fault, verdict.delay))
  if folder and i <= 20 then
    draw(verdict.seed)
  end
end
for _, company in ipairs { "alone", "standing", "walking" } do
  for _, movement in ipairs { "cells, ", "free, " } do
    local tally = tallies[movement .. company] or { judged = 0, failed = 0 }
    print(("%s%s: %d of %d fail"):format(movement, company, tally.failed, tally.judged))
    is_good = is_good and tally.failed <= math.ceil(tally.judged / 1000)
  end
end
os.exit(is_good and 0 or 1)

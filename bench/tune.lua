-- A random search over the steering's constants. It prints those that it would change in tuning.def.
-- Its scenes have other sizes than the benchmark's, and one size is noisy, so each is played at several.
local new_random = require "spec.support.random"
local throngs = require "spec.support.throngs"

local core_file = assert(package.searchpath("gridpath.core", package.cpath)) -- luacheck: ignore 143
---@type fun(values: table<string, number>): table<string, number>
local tune = assert(package.loadlib(core_file, "luaopen_gridpath_tuning"))()

local SIZES, CHANGED_AT_ONCE, LARGEST_CHANGE = { 0.72, 0.84, 1.12, 1.16 }, 4, 0.3
local LEAST_GAIN = 0.005

-- Each with the seconds that it may take at its usual count.
local SCENES = {
  {
    count = 250,
    seconds = 31,
    new = function(count)
      return throngs.circle("crowd", count)
    end,
  },
  {
    count = 200,
    seconds = 31,
    new = function(count)
      return throngs.door("crowd", 2, count)
    end,
  },
  {
    count = 200,
    seconds = 65,
    new = function(count)
      return throngs.door("crowd", 1, count)
    end,
  },
  {
    count = 200,
    seconds = 21,
    new = function(count)
      return throngs.corridor("crowd", nil, count)
    end,
  },
}

---The mean of the seconds until all have arrived, as a share of those allowed.
---@param values table<string, number>
---@return number
local function score(values)
  tune(values)
  local sum = 0
  for _, scene in ipairs(SCENES) do
    for _, size in ipairs(SIZES) do
      local throng, allowed = scene.new(math.floor(scene.count * size)), scene.seconds * size
      while throng.left > 0 and throng.world:time() < 3 * allowed do
        throng.world:tick(1 / 60)
      end
      sum = sum + throng.world:time() / allowed
    end
  end
  return sum / #SCENES / #SIZES
end

local first, names = tune {}, {}
for name in pairs(first) do
  names[#names + 1] = name
end
table.sort(names)

local random, best, least = new_random(tonumber(arg[2] or 1)), first, score(first)
print(("at first: %.3f"):format(least))
for round = 1, tonumber(arg[1] or 200) do
  local tried = setmetatable({}, { __index = best })
  for _ = 1, CHANGED_AT_ONCE do
    local name = random:pick(names)
    tried[name] = best[name] * (1 + LARGEST_CHANGE) ^ (2 * random:fraction() - 1)
  end
  local result = score(tried)
  if result < least - LEAST_GAIN then
    best, least = tried, result
    print(("round %d: %.3f"):format(round, least))
  end
end
for _, name in ipairs(names) do
  if best[name] ~= first[name] then
    print(("GP_CONSTANT(%s, %.3fF)"):format(name, best[name]))
  end
end

-- Crowds of discs and lone walkers, in free worlds.
local gridpath = require "gridpath"
local measure = require "bench.measure"
local scenarios = require "bench.scenarios"
local throngs = require "spec.support.throngs"

local free = {}

local DT, WALKING_TICKS, LONGEST = 1 / 60, 40 * 60, 200 * 60

---Gives a peer the scene in a file: the grid's size and rows; the number of agents, and for each
---its start, its goal and the distance from that at which it is removed; the number of ticks, and
---for each the position of a target that all chase instead. It prints its mean microseconds a tick,
---and the seconds until all arrived.
---@param program string?
---@param throng table
---@param track number[][]
---@return number? microseconds
---@return number? seconds
local function run_peer(program, throng, track)
  if not program then
    return nil
  end
  local name = os.tmpname()
  local file = assert(io.open(name, "w"))
  file:write(table.concat({ throng.grid:size() }, " "), "\n", gridpath.draw.text(throng.grid), "\n")
  file:write(#throng.trips, "\n")
  for _, trip in ipairs(throng.trips) do
    local to = trip.to or trip.from
    file:write(
      table.concat({ trip.from[1], trip.from[2], to[1], to[2], trip.within or 0 }, " "),
      "\n"
    )
  end
  file:write(#track, "\n")
  for _, position in ipairs(track) do
    file:write(position[1], " ", position[2], "\n")
  end
  file:close()
  local peer = assert(io.popen(scenarios.quote(program) .. " " .. scenarios.quote(name)))
  local microseconds, seconds = peer:read("*n", "*n")
  peer:close()
  os.remove(name)
  return assert(microseconds, "no timings came from " .. program), seconds
end

---@param world gridpath.World
---@param times number[] gets the tick's microseconds
local function timed_tick(world, times)
  local start = measure.now()
  world:tick(DT)
  times[#times + 1] = (measure.now() - start) * 1e6
end

---@param times number[]
---@return number mean
---@return number slow the 99th percentile
---@return number worst
local function summary(times)
  local sum = 0
  for _, time in ipairs(times) do
    sum = sum + time
  end
  table.sort(times)
  return sum / #times, times[math.ceil(#times * 0.99)], times[#times]
end

---The mean and the worst seconds until all arrive, over ten crowds of nearly the usual size.
---@param new fun(more: integer): table
---@return string
local function arrivals_near(new)
  local seconds = {}
  for more = -10, 8, 2 do
    local throng = new(more)
    while throng.left > 0 and throng.world:time() < LONGEST * DT do
      throng.world:tick(DT)
    end
    seconds[#seconds + 1] = throng.world:time()
  end
  local mean, _, worst = summary(seconds)
  return ("%.1f, %.1f"):format(mean, worst)
end

---Overlaps are measured in a second play, which would otherwise spoil the cache.
---@param name string
---@param new fun(more: integer): table
---@param peer string?
local function trips(name, new, peer)
  local throng, watched, times, overlap = new(0), new(0), {}, 0
  collectgarbage()
  while throng.left > 0 and #times < LONGEST do
    timed_tick(throng.world, times)
  end
  for _ = 1, #times do
    watched.world:tick(DT)
    overlap = math.max(overlap, (throngs.overlaps(watched.world)))
  end
  local mean, _, worst = summary(times)
  local theirs, their_seconds = run_peer(peer, throng, {})
  local ratio = theirs and theirs / mean or false
  local near = arrivals_near(new)
  measure.row(name, #times * DT, near, overlap * 100, mean, worst, their_seconds, theirs, ratio)
end

---@param count integer
---@param field number? libtcod's microseconds
---@param peer string?
local function chase(count, field, peer)
  local throng, times, track, resting = throngs.chase(count, 256), {}, {}, {}
  collectgarbage()
  for i = 1, WALKING_TICKS do
    timed_tick(throng.world, times)
    track[i] = { throng.hero:position() }
  end
  throng.hero:stop()
  local has_moved, last_motion = throngs.motion_detector(throng.world), 0
  for tick = 1, 60 * 60 do
    throng.world:tick(DT)
    last_motion = has_moved() and tick or last_motion
  end
  for _ = 1, 600 do
    timed_tick(throng.world, resting)
  end
  local mean, slow, worst = summary(times)
  local theirs = run_peer(peer, throng, track)
  local shares = field and ("1/%.1f, 1/%.1f"):format(field / mean, field / slow) or false
  local ratio = theirs and theirs / mean or false
  measure.row(count, mean, slow, worst, shares, last_motion * DT, (summary(resting)), theirs, ratio)
end

---@param run bench.Run
function free.crowds(run)
  measure.heading(
    "Discs on their way",
    "Scene",
    "All arrive, s",
    "Over ten sizes: mean, worst",
    "Worst overlap, %",
    "Mean tick, µs",
    "Worst",
    "RVO2: all arrive",
    "Its mean tick",
    "Times as fast"
  )
  trips("Circle", function(more)
    return throngs.circle("crowd", 250 + more)
  end, run.rvo2)
  for width = 2, 1, -1 do
    trips("Door " .. width, function(more)
      return throngs.door("crowd", width, 200 + more)
    end, run.rvo2)
  end
  trips("Corridor", function(more)
    return throngs.corridor("crowd", nil, 200 + more)
  end, run.rvo2)
  measure.heading(
    "Discs that chase",
    "Chasers",
    "Mean tick, µs",
    "99th percentile",
    "Worst",
    "Those two in libtcod fields",
    "Still after, s",
    "A tick then",
    "RVO2's mean tick",
    "Times as fast"
  )
  local field = run.main_map and measure.libtcod_field(run.main_map)
  chase(1000, field, run.rvo2)
  chase(10000, field, run.rvo2)
end

---@param points gridpath.Point[]
---@return number
local function length_of(points)
  local length = 0
  for i = 2, #points do
    length = length
      + math.sqrt((points[i].x - points[i - 1].x) ^ 2 + (points[i].y - points[i - 1].y) ^ 2)
  end
  return length
end

---@param run bench.Run
function free.trips(run)
  measure.heading("A lone disc against path:smooth", "Map", "Length", "Worst", "Time", "Worst")
  for _, map in ipairs(run.maps) do
    local grid, lengths, times = gridpath.from_movingai(map.text), {}, {}
    local world = gridpath.world(grid, { movement = "free" })
    for _, query in ipairs(measure.sample(map.queries, 100)) do
      local path = assert(grid:find_path(query[1], query[2], query[3], query[4]))
      local agent = assert(world:spawn { at = { query[1], query[2] } })
      local best, start, trail = length_of(path:smooth(0.4)), world:time(), { agent.at }
      agent:go_to(query[3], query[4])
      while agent:order() do
        world:tick(DT)
        local x, y = agent:position()
        trail[#trail + 1] = { x = x, y = y }
      end
      assert(agent:outcome() == "arrived")
      agent:remove()
      if best > 0 then
        lengths[#lengths + 1] = length_of(trail) / best
        times[#times + 1] = (world:time() - start) * 4 / best
      end
    end
    local length, _, longest = summary(lengths)
    local time, _, slowest = summary(times)
    measure.row(map.name, ("%.3f"):format(length), longest, ("%.3f"):format(time), slowest)
  end
end

return free

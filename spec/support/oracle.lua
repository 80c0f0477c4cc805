-- A slow, plain model of the rules in the manual, which shares nothing with the library.
local Oracle = {}
Oracle.__index = Oracle

local function key(x, y)
  return y * 1000 + x
end
Oracle.key = key

-- `map` has width, height, cells by key, and links[from][to] = cost.
-- `mover` has diagonal, diagonal_cost, size, and costs by terrain (false blocks).
function Oracle.new(map, mover, walls)
  return setmetatable({ map = map, mover = mover, walls = walls or {}, known = {} }, Oracle)
end

function Oracle:point_mover()
  local mover = self.mover
  local point = { diagonal = mover.diagonal, diagonal_cost = 1, size = 1, costs = mover.costs }
  return Oracle.new(self.map, point, self.walls)
end

-- What standing here costs, or false.
function Oracle:ground(x, y)
  local dearest = self.known[key(x, y)]
  if dearest == nil then
    dearest = 0
    for i = 0, self.mover.size ^ 2 - 1 do
      local at = key(x + i % self.mover.size, y + math.floor(i / self.mover.size))
      local cost = not self.walls[at] and self.mover.costs[self.map.cells[at] or "wall"]
      dearest = dearest and cost and math.max(dearest, cost)
    end
    self.known[key(x, y)] = dearest
  end
  return dearest
end

function Oracle:passes_corner(x, y, dx, dy)
  local rule, a, b = self.mover.diagonal, self:ground(x + dx, y), self:ground(x, y + dy)
  return rule == "always" or rule == "loose" and (a or b) or rule == "strict" and a and b
end

-- The cost of each legal step from a cell, by the key of its end.
function Oracle:steps(x, y, without_links)
  local steps = {}
  for dy = -1, 1 do
    for dx = -1, 1 do
      local cost, diagonal = self:ground(x + dx, y + dy), dx ~= 0 and dy ~= 0
      if cost and (dx ~= 0 or dy ~= 0) and (not diagonal or self:passes_corner(x, y, dx, dy)) then
        steps[key(x + dx, y + dy)] = cost * (diagonal and self.mover.diagonal_cost or 1)
      end
    end
  end
  for to, cost in pairs(not without_links and self.map.links[key(x, y)] or {}) do
    if self:ground(to % 1000, math.floor(to / 1000)) then
      steps[to] = math.min(steps[to] or math.huge, cost)
    end
  end
  return steps
end

-- Dijkstra's algorithm, with a list for a queue.
function Oracle:costs_from(x, y, counts_steps)
  local costs, open = {}, { [key(x, y)] = 0 }
  while next(open) do
    local best
    for at, cost in pairs(open) do
      best = (not best or cost < open[best]) and at or best
    end
    costs[best], open[best] = open[best], nil
    for to, step in pairs(self:steps(best % 1000, math.floor(best / 1000))) do
      if not costs[to] then
        open[to] = math.min(open[to] or math.huge, costs[best] + (counts_steps and 1 or step))
      end
    end
  end
  return costs
end

-- The cells from which a body of one cell is at most `within` steps from a goal, blocked or not.
function Oracle:zone(x, y, within)
  local point, zone = self:point_mover(), { [key(x, y)] = true }
  for _ = 1, within do
    local wider = {}
    for at in pairs(zone) do
      wider[at] = true
      for from in pairs(point:steps(at % 1000, math.floor(at / 1000), true)) do
        wider[from] = true
      end
      for from, exits in pairs(self.map.links) do
        wider[from] = wider[from]
          or exits[at] and point:ground(from % 1000, math.floor(from / 1000))
          or nil
      end
    end
    zone = wider
  end
  return zone
end

function Oracle:touches(at, zone)
  for i = 0, self.mover.size ^ 2 - 1 do
    if zone[at + key(i % self.mover.size, math.floor(i / self.mover.size))] then
      return true
    end
  end
  return false
end

-- The cost of walking a path, or nil if a step of it is not legal.
function Oracle:cost_of(path)
  local total = 0
  for i = 2, #path do
    local step = self:steps(path:at(i - 1))[key(path:at(i))]
    if not step then
      return nil
    end
    total = total + step
  end
  return total
end

return Oracle

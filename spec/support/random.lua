-- A seeded generator that gives the same numbers on every Lua.
local Random = {}
Random.__index = Random

function Random:fraction()
  self.state = self.state * 48271 % 2147483647
  return self.state / 2147483647
end

function Random:between(low, high)
  return low + math.floor(self:fraction() * (high - low + 1))
end

function Random:chance(share)
  return self:fraction() < share
end

function Random:pick(list)
  return list[self:between(1, #list)]
end

function Random:cell(grid)
  local min_x, min_y, max_x, max_y = grid:bounds()
  local x = self:between(min_x, max_x)
  return x, self:between(min_y, max_y)
end

function Random:open_cell(grid, profile)
  while true do
    local x, y = self:cell(grid)
    if grid:is_open(x, y, profile) then
      return x, y
    end
  end
end

return function(seed)
  local random = setmetatable({ state = seed * 7919 % 2147483646 + 1 }, Random)
  for _ = 1, 3 do
    random:fraction()
  end
  return random
end

-- A random grid together with the oracle's copy of it, edited in step.
local Oracle = require "spec.support.oracle"
local gridpath = require "gridpath"

local key = Oracle.key
local TERRAINS = {
  mud = { cost = 3.5 },
  road = { cost = 0.25 },
  water = { blocked = true },
  grass = { opaque = true },
}

local Model = {}
Model.__index = Model

function Model:fill(x, y, width, height, terrain)
  self.grid:fill(x, y, width, height, terrain)
  for i = 0, width * height - 1 do
    self.map.cells[key(x + i % width, y + math.floor(i / width))] = terrain
  end
end

function Model:edit_cells()
  local random, x, y = self.random, self.random:cell(self.grid)
  local side = random:chance(0.7) and 1 or 4
  local width = math.min(random:between(1, side), self.map.width - x + 1)
  local height = math.min(random:between(1, side), self.map.height - y + 1)
  self:fill(x, y, width, height, random:pick(self.palette))
end

function Model:edit_links()
  local random, links = self.random, self.map.links
  local ax, ay = random:cell(self.grid)
  local bx, by = random:cell(self.grid)
  local unlinks = #self.linked > 0 and random:chance(0.3)
  if unlinks then
    local ends = random:pick(self.linked)
    ax, ay, bx, by = ends[1], ends[2], ends[3], ends[4]
  end
  local a, b = key(ax, ay), key(bx, by)
  links[a], links[b] = links[a] or {}, links[b] or {}
  if unlinks then
    self.grid:unlink(ax, ay, bx, by)
    links[a][b], links[b][a] = nil, nil
  elseif a ~= b then
    local cost, one_way = random:pick { 0.1, 1, 1, 2.5, 30 }, random:chance(0.5)
    self.grid:link(ax, ay, bx, by, { cost = cost, one_way = one_way })
    links[a][b], links[b][a] = cost, one_way and links[b][a] or not one_way and cost or nil
    self.linked[#self.linked + 1] = { ax, ay, bx, by }
  end
end

function Model:edit()
  if self.kind.links and self.random:chance(0.3) then
    self:edit_links()
  else
    self:edit_cells()
  end
end

function Model:oracle(walls)
  return Oracle.new(self.map, self.mover, walls)
end

-- `kind` has diagonal, size, weighted, links, prepared, and may have width, height and clutter.
return function(random, kind)
  local width, height = kind.width or random:between(4, 15), kind.height or random:between(4, 13)
  local mover = {
    diagonal = kind.diagonal,
    diagonal_cost = random:pick { math.sqrt(2), math.sqrt(2), 1, 1.4, 1.93, 2 },
    size = kind.size,
    costs = {
      floor = 1,
      grass = 1,
      wall = false,
      mud = 3.5,
      road = 0.25,
      water = kind.weighted and random:pick { false, 2 },
    },
  }
  local model = setmetatable({ random = random, kind = kind, mover = mover, linked = {} }, Model)
  model.map = { width = width, height = height, cells = {}, links = {} }
  model.palette = kind.weighted and { "wall", "wall", "floor", "mud", "road", "water" }
    or { "wall", "wall", "water", "floor", "grass" }
  model.grid = gridpath.grid(width, height, { terrains = TERRAINS })
  model.profile = model.grid:profile(mover)
  model:fill(1, 1, width, height, "floor")
  for _ = 1, width * height * (kind.clutter or random:pick { 0.05, 0.2, 0.4 }) / kind.size ^ 2 do
    model:edit_cells()
  end
  for _ = 1, kind.links and random:pick { 1, 3, 25, 110 } or 0 do
    model:edit_links()
  end
  if kind.prepared then
    model.grid:prepare { profile = model.profile, method = random:pick { "auto", "labels" } }
  end
  return model
end

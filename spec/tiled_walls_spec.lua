-- What blocks in a Tiled map, and where it lies.
local fixture = require "spec.support.tiled_fixture"
local gridpath = require "gridpath"
local scene = require "spec.support.scene"

local fails = scene.fails

local function picture(map, options)
  return (gridpath.draw.text((gridpath.from_tiled(map, options))):gsub("\n", " "))
end

local function strip(layers, tiles)
  for _, layer in ipairs(layers) do
    layer.type, layer.width, layer.height = layer.objects and "objectgroup" or "tilelayer", 5, 1
  end
  local tileset = { name = "t", firstgid = 1, tiles = tiles or {} }
  return {
    width = 5,
    height = 1,
    tilewidth = 16,
    tileheight = 16,
    layers = layers,
    tilesets = { tileset },
  }
end

local TILESET = { tiles = { { id = 0, properties = { solid = true } } } }

describe("Tiled's exports", function()
  for name, expected in pairs {
    tile_shape = "#.##.",
    object_layer = "#.##.",
    object_layer_only = "..##.",
    solid_tile_object = "#.#..",
    offset = "..#..",
    object_offset = "..#..",
    big_tile = ".##.. .##..",
    int_property = "#.#..",
    costs_only = "..cc.",
  } do
    it("read as drawn: " .. name, function()
      assert.equal(expected, picture(fixture(name .. ".lua")))
      assert.equal(expected, picture(fixture(name .. ".tmj")))
    end)
  end

  it("get tilesets and templates from load, and are refused without it", function()
    local files = {
      ["t.tsx"] = TILESET,
      ["wall.tx"] = { object = { name = "wall", width = 48, height = 16 } },
      ["crate.tx"] = {
        tileset = { firstgid = 1, source = "t.tsx" },
        object = { gid = 1, width = 16, height = 16 },
      },
    }
    local function load(path)
      return files[path]
    end
    for name, expected in pairs {
      ["external.lua"] = "#.#..",
      ["external.tmj"] = "#.#..",
      ["template.tmj"] = ".###.",
      ["template_tile.tmj"] = ".#... .....",
    } do
      assert.equal(expected, picture(fixture(name), { layers = "walls", load = load }))
      fails(function()
        picture(fixture(name), { layers = "walls" })
      end, name:find "external" and "tileset" or "template", "load =")
    end
    assert.equal(".###.", picture(fixture "template.lua"))
  end)

  it("are asked for when a file's name or text comes", function()
    for given, advice in pairs {
      ["cave.tmx"] = "--export-map",
      ["\239\187\191<?xml version"] = "--export-map",
      ["maps/cave.lua"] = "dofile",
      ["cave.tmj"] = "decode",
      ['{ "layers": [] }'] = "decode",
      ["return {\n layers = {} }"] = "load(text)",
    } do
      fails(function()
        gridpath.from_tiled(given)
      end, advice)
    end
    fails(function()
      gridpath.from_ldtk "world.ldtk"
    end, "decode")
  end)

  it("may hold gzip data of several members, but none that is cut short", function()
    local members = "H4sIAAAAAAACA2NkgAAA99+IqQgAAAAfiwgAAAAAAAIDY2RgYGBkgAAAnoraLAwAAAA="
    assert.equal(
      "#.##.",
      picture(strip { { name = "walls", compression = "gzip", data = members } })
    )
    for _, length in ipairs { 8, 24, 48, #members - 8 } do
      fails(function()
        picture(strip { { name = "walls", compression = "gzip", data = members:sub(1, length) } })
      end, "cut short")
    end
  end)
end)

describe("in a Tiled map", function()
  local SOLID = { { id = 0, properties = { Solid = 1 } } }

  it("a layer's name blocks only where nothing else does", function()
    for _, name in ipairs { "Walls", "collision", "COLLIDES", "obstacle", "collidable", "solid" } do
      assert.equal(".#...", picture(strip { { name = name, data = { 0, 2, 0, 0, 0 } } }))
    end
    assert.equal(".....", picture(strip { { name = "walls", objects = {} } }))
    assert.equal("#....", picture(strip({ { name = "walls", data = { 1, 2, 0, 0, 0 } } }, SOLID)))
  end)

  it("collision shapes without a property block as a last resort", function()
    local tiles = {
      { id = 0, objectGroup = { objects = { { x = 0, y = 0, width = 16, height = 12 } } } },
      { id = 1, objectGroup = { objects = { { x = 0, y = 0, width = 16, height = 4 } } } },
    }
    local ground = { name = "ground", data = { 1, 2, 0, 0, 0 } }
    assert.equal("#....", picture(strip({ ground }, tiles)))
    assert.equal(
      "....#",
      picture(strip({ ground, { name = "walls", data = { 0, 0, 0, 0, 3 } } }, tiles))
    )
  end)

  it("a solid object with a name is an entity, and a thin wall is not lost", function()
    local solid = { solid = true }
    local map = strip {
      {
        name = "things",
        objects = {
          { name = "door", x = 0, y = 0, width = 16, height = 16, properties = solid },
          { x = 30, y = 0, width = 20, height = 16, properties = solid },
          { x = 70, y = 0, width = 2, height = 16, properties = solid },
          { name = "coin", x = 16, y = 0, width = 16, height = 16 },
        },
      },
    }
    local _, objects = gridpath.from_tiled(map)
    assert.same({ "..#.#", true, false }, { picture(map), objects[1].solid, objects[4].solid })
  end)

  it("walls that have no fixed place or no tiles are refused", function()
    fails(function()
      picture(strip { { name = "walls", parallaxx = 0.5, data = { 1, 0, 0, 0, 0 } } })
    end, "parallax")
    local map = strip { { name = "cliffs", properties = { solid = true } } }
    map.layers[1].type = "imagelayer"
    fails(function()
      picture(map)
    end, '"cliffs"', "image")
  end)
end)

describe("a Tiled map with shifted lines", function()
  local WIDTH, HEIGHT = 5, 4

  -- The middle of a tile, as Tiled draws it.
  local function middle(map, column, row)
    local side, shifted = map.hexsidelength, map.staggerindex == "odd" and 1 or 0
    if map.staggeraxis == "x" then
      return column * (32 + side) / 2 + 16, row * 24 + (column % 2 == shifted and 24 or 12)
    end
    return column * 32 + (row % 2 == shifted and 32 or 16), row * (24 + side) / 2 + 12
  end

  local function check(map, wall)
    local tiles, column, row = {}, wall % WIDTH, math.floor(wall / WIDTH)
    for i = 1, WIDTH * HEIGHT do
      tiles[i] = i == wall + 1 and 1 or 0
    end
    local x, y = middle(map, column, row)
    map.layers = {
      { type = "tilelayer", name = "walls", width = WIDTH, height = HEIGHT, data = tiles },
      { type = "objectgroup", name = "things", objects = { { x = x + 3, y = y - 2 } } },
    }
    local grid, objects = gridpath.from_tiled(map)
    assert.same({ grid:to_cell(x, y) }, { objects[1].x, objects[1].y })
    assert.same({ x, y }, { grid:to_world(objects[1].x, objects[1].y) })
    for i = 0, WIDTH * HEIGHT - 1 do
      local terrain = grid:get(grid:to_cell(middle(map, i % WIDTH, math.floor(i / WIDTH))))
      assert.equal(i == wall and "wall" or "floor", terrain)
    end
  end

  for orientation, side in pairs { hexagonal = 12, staggered = 0 } do
    it("keeps each tile and object under its pixels: " .. orientation, function()
      for variant = 0, 4 * WIDTH * HEIGHT - 1 do
        check({
          orientation = orientation,
          staggeraxis = variant % 2 == 0 and "x" or "y",
          staggerindex = variant % 4 < 2 and "odd" or "even",
          hexsidelength = side,
          width = WIDTH,
          height = HEIGHT,
          tilewidth = 32,
          tileheight = 24,
        }, math.floor(variant / 4))
      end
    end)
  end
end)

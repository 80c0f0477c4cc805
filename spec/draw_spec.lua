local gridpath = require "gridpath"
local scene = require "spec.support.scene"

local draw = gridpath.draw

describe("draw", function()
  it("shows paths, fields and views as text", function()
    local grid = scene.grid "... / ##. / ..."
    assert.equal("S**\n##*\nG**", draw.text(grid, { path = grid:find_path(1, 1, 1, 3) }))
    assert.equal(">>v\n##v\no<<", draw.text(grid, { field = grid:field { { 1, 3 } } }))
    assert.equal("...\n##.\n   ", draw(grid, { view = { x = 1, y = 1, radius = 9 } }))
    assert.equal("X.\n..", draw.text(grid, { area = { 2, 2, 9, 9 }, glyphs = { wall = "X" } }))
  end)

  it("shows agents by their glyph, name or team, and at their size", function()
    local world, _, grid = scene.world "..... / ....."
    world:spawn({ at = { 1, 1 } }).glyph = "@"
    world:spawn({ at = { 2, 1 } }).name = "dog"
    world:spawn { at = { 4, 1 }, team = "ogres", profile = grid:profile { size = 2 } }
    assert.equal("@d.OO\n...OO", draw.text(grid, { world = world }))
    local coloured = draw.text(grid, { world = world, colour = true })
    assert.matches("\27[38;5;", coloured, 1, true)
    assert.equal("@d.OO\n...OO", (coloured:gsub("\27%[[%d;]*m", "")))
    assert.equal('agent "dog" at 2, 1: idle', tostring(world:agents()[2]))
  end)

  it("keeps the user's text from becoming markup or control codes", function()
    local world, _, grid = scene.world(".. / ..", { terrains = { ["\27[2J"] = {} } })
    grid:set(2, 2, "\27[2J")
    world:spawn({ at = { 1, 1 } }).name = "<script>"
    world:spawn({ at = { 2, 1 }, team = "\194\155" }).name = "\27[31m"
    assert.equal("<A\n.?", draw.text(grid, { world = world }))
    assert.matches(">&lt;</text>", draw.svg(grid, { world = world }), 1, true)
    assert.is_nil(tostring(world:agents()[2]):find "\27")
  end)

  it("writes an SVG with one rectangle for each run of cells", function()
    local grid = scene.grid("... / ##.", { origin = { -5, -5 } })
    local svg = draw.svg(grid, { path = grid:find_path(-5, -5, -3, -4), scale = 10 })
    assert.matches('width="30" height="20" viewBox="0 0 3 2"', svg, 1, true)
    assert.matches('points="0.5,0.5 1.5,0.5 2.5,0.5 2.5,1.5"', svg, 1, true)
    assert.equal(3, select(2, svg:gsub("<rect", "")))
  end)

  for _, movement in ipairs { "cells", "free" } do
    it("shows whom each agent waits for, and its claims: " .. movement, function()
      local grid = gridpath.grid(12, 1)
      local world, seen = gridpath.world(grid, { movement = movement }), {}
      world:spawn({ at = { 1, 1 } }):go_to(12, 1)
      world:spawn({ at = { 12, 1 } }):go_to(1, 1)
      assert.is_nil(draw.svg(grid, { world = world, waits = true }):find "class=")
      for _ = 1, 40 do
        world:tick(0.05)
        for class in draw.svg(grid, { world = world, waits = true }):gmatch 'class="(%a+)"' do
          seen[class] = true
        end
      end
      assert.same({ claim = true, wait = true }, seen)
      assert.is_nil(draw.svg(grid, { world = world }):find "class=")
    end)
  end

  it("draws trails through positions, in their agents' colours", function()
    local world, marks, grid = scene.world "A.. / ..."
    local orc = world:spawn { at = marks.A[1], team = "orcs" }
    local trails = { { { 1, 2 }, { 3, 2 } }, [orc] = { { 1, 1 }, { 1, 1 }, { x = 2.25, y = 1.5 } } }
    local svg = draw.svg(grid, { world = world, trails = trails })
    local colour = svg:match '<circle [^>]*fill="(#%x+)"'
    assert.matches('points="0.5,0.5 1.75,1" fill="none" stroke="' .. colour, svg, 1, true)
    assert.matches('points="0.5,1.5 2.5,1.5"', svg, 1, true)
    scene.fails(function()
      draw.svg(grid, { trails = { { 1, 2 } } })
    end, "a position of a trail")
  end)
end)

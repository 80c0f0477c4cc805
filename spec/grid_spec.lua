local gridpath = require "gridpath"
local scene = require "spec.support.scene"

local fails = scene.fails

local function picture(grid)
  return (gridpath.draw.text(grid):gsub("\n", " / "))
end

describe("a grid", function()
  it("starts at its origin", function()
    local grid = gridpath.grid(4, 3, { origin = { -2, 0 } })
    assert.same({ -2, 0, 1, 2 }, { grid:bounds() })
    assert.equal("-2,0 -1,1 0,2", scene.points(grid:find_path(-2, 0, 0, 2):to_table()))
  end)

  it("rounds negative positions down", function()
    local grid = scene.grid("S..G", { cell_size = 16, offset = { -32, 0 } })
    for column, position in ipairs { -32, -1, 0, 31 } do
      assert.same({ column, 1 }, { grid:to_cell(position, 0) })
    end
    assert.same({ nil, "outside" }, { grid:to_cell(-33, 0) })
    assert.same({ nil, "outside" }, { grid:to_cell(32, 0) })
    assert.same({ -16, 8 }, { grid:to_world(1.5, 1) })
  end)

  it("is edited by set, fill, stamp and paint", function()
    local grid = gridpath.grid(5, 3, { terrains = { mud = { cost = 2 }, door = {} } })
    grid:set(1, 1, "mud")
    grid:fill(4, 1, 2, 2, "wall")
    grid:stamp(1, 3, scene.grid("m#", { terrains = { mud = {} }, legend = { m = "mud" } }))
    grid:paint(function(x, y)
      return x == 3 and y > 1 and "door" or nil
    end)
    assert.equal("m..## / ..d## / m#d..", picture(grid))
  end)

  it("is left as it was by an edit that fails", function()
    local grid = gridpath.grid(3, 2)
    fails(function()
      grid:fill(2, 1, 3, 1, "wall")
    end, "not inside", "1, 1 to 3, 2")
    fails(function()
      grid:set(1, 1, "lava")
    end, '"lava"', '"floor"')
    fails(function()
      grid:stamp(1, 1, scene.grid("#m", { terrains = { mud = {} }, legend = { m = "mud" } }))
    end, '"mud"')
    fails(function()
      grid:paint(function(_, y)
        return y == 1 and "wall" or "lava"
      end)
    end, "1, 2", '"lava"', "grid_spec.lua")
    assert.equal("... / ...", picture(grid))
  end)

  it("refuses what is past its limits", function()
    local many = {}
    for i = 1, 253 do
      many["terrain " .. i] = { cost = i }
    end
    assert.equal(2, #gridpath.grid(16384, 1, { terrains = many }):find_path(1, 1, 2, 1))
    many.one_more = {}
    for words, arguments in pairs {
      ["16384"] = { 16385, 1 },
      ["from 1 to"] = { 0, 5 },
      ["67108864"] = { 16384, 4097 },
      ["255 terrains"] = { 1, 1, { terrains = many } },
      ["0.01 to 1000"] = { 1, 1, { terrains = { ice = { cost = 0 } } } },
      ["1 to 2"] = { 1, 1, { diagonal_cost = 3 } },
    } do
      fails(function()
        gridpath.grid(arguments[1], arguments[2], arguments[3])
      end, words)
    end
  end)

  it("takes two bytes a cell until it is searched", function()
    assert.is_true(gridpath.grid(512, 512):memory() <= 2 * 512 * 512)
  end)

  it("closes what depends on it", function()
    local grid = gridpath.grid(3, 3)
    local field, world = grid:field { { 1, 1 } }, gridpath.world(grid)
    local agent = world:spawn { at = { 1, 1 } }
    grid:close()
    grid:close()
    assert.is_false(agent:exists())
    assert.equal("closed grid", tostring(grid))
    for object, method in pairs {
      [grid] = "get",
      [field] = "distance",
      [world] = "tick",
      [agent] = "go_to",
    } do
      fails(function()
        object[method](object, 1, 1)
      end, "closed")
    end
  end)

  it("is collected in time, although Lua does not see its memory", function()
    local alive, most = setmetatable({}, { __mode = "k" }), 0
    for _ = 1, 300 do
      alive[gridpath.grid(1024, 1024)] = true
      local count = 0
      for _ in pairs(alive) do
        count = count + 1
      end
      most = math.max(most, count)
    end
    assert.is_true(most < 200)
  end)
end)

describe("a maze", function()
  local function count_open(grid)
    local count = 0
    for _ in grid:range(2, 2, 1e9) do
      count = count + 1
    end
    return count
  end

  for _, algorithm in ipairs { "backtracker", "binary_tree", "sidewinder" } do
    it("by " .. algorithm .. " is a tree, which its seed decides", function()
      local maze = gridpath.maze(21, 15, { algorithm = algorithm, seed = 4 })
      assert.equal(2 * 10 * 7 - 1, count_open(maze))
      assert.equal(
        picture(maze),
        picture(gridpath.maze(21, 15, { algorithm = algorithm, seed = 4 }))
      )
      assert.not_equal(
        picture(maze),
        picture(gridpath.maze(21, 15, { algorithm = algorithm, seed = 5 }))
      )
      assert.is_true(
        count_open(gridpath.maze(21, 15, { algorithm = algorithm, loops = 0.5 })) > 150
      )
    end)
  end

  it("must have odd sides", function()
    fails(function()
      gridpath.maze(10, 11)
    end, "odd")
  end)
end)

describe("from_text", function()
  local CLEAN = "#.# / ..# / ###"

  it("reads text as people save it", function()
    for _, text in ipairs {
      "#.#\r\n..#\r\n###\r\n",
      "#.#\r..#\r###",
      "\239\187\191#.#\n..#\n###",
      "\n\n    #.#  \n\t..#\t\n\n  ###\n  ",
    } do
      assert.equal(CLEAN, picture(gridpath.from_text(text)))
    end
  end)

  it("reads characters outside ASCII, as cells and as marks", function()
    local grid, marks = gridpath.from_text(
      "█.█\n·☺█\n███",
      { legend = { ["█"] = "wall", ["·"] = "floor" }, marks = "☺X" }
    )
    assert.equal(CLEAN, picture(grid))
    assert.same({ ["☺"] = { { x = 2, y = 2 } }, X = {} }, marks)
  end)

  it("keeps spaces where the legend gives them a meaning", function()
    assert.equal(
      CLEAN,
      picture(gridpath.from_text("# #\n  #\n###\n     ", { legend = { [" "] = "floor" } }))
    )
  end)

  it("flips its rows and marks", function()
    local grid, marks =
      gridpath.from_text("###\n.A#\n#B#", { flip_y = true, marks = "AB", origin = { 0, 0 } })
    assert.equal(CLEAN, picture(grid))
    assert.same({ x = 1, y = 0 }, marks.B[1])
  end)

  it("says where and what is wrong", function()
    for text, words in pairs {
      ["...\n.."] = "row 2, column 3",
      ["...\n.x."] = 'row 2, column 2 has the unknown character "x"',
      ["...\n.é."] = "row 2, column 2",
      ["..\n.\27"] = '"\\027"',
      [" \n"] = "empty",
      ["\255\254.\0"] = "UTF-16",
    } do
      fails(function()
        gridpath.from_text(text)
      end, words, "grid_spec.lua")
    end
  end)
end)

describe("from_rows and from_array", function()
  it("read numbers, strings and booleans", function()
    assert.equal(".# / ..", picture(gridpath.from_rows { { 0, 1 }, { 0.0, 0 } }))
    assert.equal(".# / ..", picture(gridpath.from_rows { { ".", "wall" }, "00" }))
    local legend = { [true] = "wall", [false] = "floor" }
    assert.equal(
      ".# / ..",
      picture(gridpath.from_array({ false, true, false, false }, 2, { legend = legend }))
    )
    assert.equal(
      ".# / ..",
      picture(gridpath.from_array({ [0] = 0, 0, 0, 1 }, 2, { flip_y = true }))
    )
  end)

  it("keep the numbering of rows that count from 0", function()
    local grid = gridpath.from_rows { [0] = { [0] = 0, 1 }, { [0] = 0, 0 } }
    assert.same({ 0, 0, 1, 1 }, { grid:bounds() })
    assert.equal("wall", grid:get(1, 0))
  end)

  it("say where and what is wrong", function()
    for words, rows in pairs {
      ["row 2, column 2: that row has 1"] = { { 0, 0 }, { 0 } },
      ["row 2, column 3: that row has 3"] = { { 0, 0 }, { 0, 0, 0 } },
      ["row 2, column 2 is missing"] = { { 0, 0, 0 }, { 0, nil, 0 } },
      ["row 2 must be"] = { { 0 }, nil, { 0 } },
      ["row 1, column 2 has the unknown value 7"] = { { 0, 7 } },
      ['[true] = "wall"'] = { { true } },
      ["empty"] = {},
    } do
      fails(function()
        gridpath.from_rows(rows)
      end, words)
    end
    fails(function()
      gridpath.from_array({ 0, 0, 0 }, 2)
    end, "row 2, column 2")
  end)
end)

describe("from_movingai", function()
  it("opens only ground and swamp", function()
    local text = "type octile\r\nheight 2\r\nwidth 4\r\nmap\r\n.GS@\r\nOTW.\r\n"
    assert.equal("...# / ###.", picture(gridpath.from_movingai(text)))
  end)

  it("refuses a header that disagrees with the body", function()
    for words, text in pairs {
      ["height of 8000"] = "type octile\nheight 8000\nwidth 8000\nmap\n..\n",
      ["width of 3"] = "type octile\nheight 1\nwidth 3\nmap\n..\n",
      ["must begin"] = "..\n..",
    } do
      fails(function()
        gridpath.from_movingai(text)
      end, words)
    end
  end)
end)

describe("a grid's links #slow", function()
  it("go up to a million, and may then still be replaced", function()
    local grid = gridpath.grid(1001, 501)
    for i = 0, 499998 do
      grid:link(1, 1, 2 + i % 1000, 2 + math.floor(i / 1000))
    end
    grid:link(1, 1, 2, 1, { one_way = true })
    grid:link(1, 1, 3, 1, { one_way = true })
    grid:link(1, 1, 2, 2, { cost = 5 })
    fails(function()
      grid:link(1, 1, 4, 1, { one_way = true })
    end, "at most 1000000 links")
  end)
end)

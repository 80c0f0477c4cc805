-- Runs each page's Lua samples as one program. A line with `--> text` must print that text.
local scenarios = require "bench.scenarios"

local function run(code, name)
  local printed
  local globals = setmetatable({ assert = assert }, { __index = _G })
  function globals.print(...)
    local words = {}
    for i = 1, select("#", ...) do
      words[i] = tostring((select(i, ...)))
    end
    printed = table.concat(words, " "):gsub("\n", " ")
  end
  function globals.expect(text)
    assert.equal(text, printed)
  end
  function globals.dofile(file)
    return dofile("spec/fixtures/tiled/" .. file:gsub("%.lua", "-csv.lua"))
  end
  function globals.it(_, spec)
    spec()
  end
  assert(load(code:gsub(" %-%-> ([^\n]*)", " expect [==[%1]==]"), "=" .. name, "t", globals))()
end

describe("the samples", function()
  for _, page in ipairs {
    "README.md",
    "docs/tutorial.md",
    "docs/reference.md",
    "docs/behaviours.md",
    "docs/saving.md",
    "docs/maps.md",
    "docs/hosts.md",
  } do
    it("of " .. page .. " run as shown", function()
      local samples = {}
      for sample in scenarios.read(page):gmatch "```lua\n(.-)```" do
        samples[#samples + 1] = sample
      end
      assert.is_true(#samples > 0)
      run(table.concat(samples), page)
    end)
  end
end)

-- Pictures of a grid with its paths, fields, views and agents.
local draw = {
  text = require "gridpath.draw.text",
  svg = require "gridpath.draw.svg",
}

setmetatable(draw, {
  __call = function(_, grid, options)
    return draw.text(grid, options)
  end,
})

return draw

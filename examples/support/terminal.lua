-- Just enough of a Unix terminal for the examples: frames, keys and a clock.
local terminal = { FRAME = 1 / 20 }

local ARROWS = { A = { 0, -1 }, B = { 0, 1 }, C = { 1, 0 }, D = { -1, 0 } }

---@param command string
---@return boolean
local function succeeds(command)
  local result = os.execute(command)
  return result == true or result == 0
end

---@param command string
---@return string
local function output_of(command)
  local program = assert(io.popen(command))
  local output = program:read "*l"
  program:close()
  return output or ""
end

terminal.is_live = succeeds "test -t 1"
local has_keys = succeeds "test -t 0"

---@return integer columns
---@return integer rows
function terminal.size()
  local size = terminal.is_live and output_of "stty size 2>/dev/null </dev/tty" or ""
  local rows, columns = size:match "([1-9]%d*) ([1-9]%d*)"
  return math.floor(columns or 80), math.floor(rows or 24)
end

---@class example.Keys
---@field arrow integer[]? dx and dy of the last arrow pressed
---@field text string the other keys

---@return example.Keys
local function read_keys()
  local keys, typed = {}, has_keys and io.stdin:read(256) or ""
  keys.text = typed:gsub("\27[%[O]([ABCD])", function(letter)
    keys.arrow = ARROWS[letter]
    return ""
  end)
  return keys
end

---Shows what `frame` returns, twenty times a second, until Q or Ctrl-C.
---@param frame fun(keys: example.Keys): string
function terminal.loop(frame)
  local settings = has_keys and output_of "stty -g"
  if settings then
    succeeds "stty -icanon -echo -isig min 0 time 0"
  end
  io.write "\27[?1049h\27[?25l\27[?7l"
  local ok, problem = pcall(function()
    repeat
      local keys = read_keys()
      io.write("\27[H", (frame(keys):gsub("\n", "\27[K\n")), "\27[J"):flush()
    until keys.text:find "[qQ\3]" or not succeeds "sleep 0.045"
  end)
  io.write("\27[?7h\27[?25h\27[?1049l"):flush()
  if settings then
    succeeds("stty " .. settings)
  end
  assert(ok, problem)
end

return terminal

-- Changes the header of a save, and keeps its CRC right. It needs no bit operators.
local save_file = {}

save_file.VERSION, save_file.REVISION = 17, 21

local function xor(a, b)
  local result, bit = 0, 1
  while a > 0 or b > 0 do
    result = result + (a + b) % 2 * bit
    a, b, bit = math.floor(a / 2), math.floor(b / 2), bit * 2
  end
  return result
end

local TABLE = {}
for byte = 0, 255 do
  local crc = byte
  for _ = 1, 8 do
    crc = xor(math.floor(crc / 2), crc % 2 * 0xEDB88320)
  end
  TABLE[byte] = crc
end

local function put(data, at, value)
  local bytes = {}
  for i = 1, 4 do
    bytes[i] = string.char(math.floor(value / 256 ^ (i - 1)) % 256)
  end
  return data:sub(1, at - 1) .. table.concat(bytes) .. data:sub(at + 4)
end

function save_file.with(data, at, value)
  local crc = 0xFFFFFFFF
  data = put(data, at, value)
  for i = save_file.VERSION, #data do
    crc = xor(TABLE[xor(crc % 256, data:byte(i))], math.floor(crc / 256))
  end
  return put(data, 13, 0xFFFFFFFF - crc)
end

return save_file

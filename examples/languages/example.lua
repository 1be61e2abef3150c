-- Calls midq from LuaJIT. The only argument is the path of midq.cdef. See docs/languages.md.
local ffi = require("ffi")

local declarations = assert(io.open(arg[1]))
ffi.cdef(declarations:read("*a"))
declarations:close()
local midq = ffi.load("midq")

local function check(status)
  if status ~= midq.MIDQ_OK then error(ffi.string(midq.midq_status_message(status)), 0) end
end

-- The storage is freed when its handle is collected.
ffi.cdef("void *malloc(size_t bytes); void free(void *storage);")
local function new_summary(capacity)
  local bytes = midq.midq_i32_summary_bytes(capacity)
  local handle = ffi.new("midq_i32_summary *[1]")
  check(midq.midq_i32_summary_init(ffi.C.malloc(bytes), bytes, midq.MIDQ_FOCUS_EVEN, handle))
  return ffi.gc(handle[0], ffi.C.free)
end

print("midq " .. ffi.string(midq.midq_version()))

local latencies = ffi.new("double[6]", 12, 48, 15, 11, 230, 14)
local p90 = ffi.new("double[1]")
check(midq.midq_f64_quantile(latencies, 6, 0.9, midq.MIDQ_METHOD_LINEAR, p90))
print(("p90 is %.1f"):format(p90[0]))

local sent = new_summary(80)
for second = 0, 3599 do
  check(midq.midq_i32_summary_push(sent, 500 + second % 20))
end

local payload = ffi.new("uint8_t[51]")
local written = ffi.new("size_t[1]")
check(midq.midq_i32_summary_encode(sent, payload, ffi.sizeof(payload), written))

local received = new_summary(80)
local p95 = ffi.new("midq_i32_estimate")
check(midq.midq_i32_summary_decode(received, payload, written[0]))
check(midq.midq_i32_summary_quantile(received, 0.95, p95))
print(("p95 is %d, and certainly from %d to %d"):format(p95.value, p95.lower, p95.upper))

payload[5] = bit.bxor(payload[5], 1)
local is_read, message = pcall(check, midq.midq_i32_summary_decode(received, payload, written[0]))
if not is_read then print("refused: " .. message) end

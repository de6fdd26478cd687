# Lists each value of $released that the input lacks or has changed. Later releases may add keys.
def lost($old; $path):
  if ($old | type) == "object" and type == "object" then
    ($old | keys_unsorted[]) as $key
    | if has($key) then .[$key] | lost($old[$key]; "\($path).\($key)") else "\($path).\($key) is gone" end
  elif ($old | type) == "array" and type == "array" and length == ($old | length) then
    keys[] as $index | .[$index] | lost($old[$index]; "\($path)[\($index)]")
  elif . == $old then empty
  else "\($path) was \($old | tojson | .[:80]), and is \(tojson | .[:80])"
  end;

# The code path depends on the processor.
lost($released[0] | del(.simd); "")

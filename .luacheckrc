std = "min"
max_line_length = 120
exclude_files = { "spec/fixtures" }
files["spec"] = { std = "+busted" }
files["examples/love"] = { std = "luajit+love" }
files["lua/gridpath/types"] = { unused = false, unused_args = false }
files["tests/shipped"] = { std = "luajit+love" }

-- A helper for busted, which starts each collection as soon as the last has ended.
collectgarbage("incremental", 100, 1000, 1)

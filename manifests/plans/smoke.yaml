# Is the runtime alive? A quick sample of every area.
format: 1
specs: ["[smoke]"]

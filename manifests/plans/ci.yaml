# For each change to a runtime: every leaf that is not hidden, once, in an order that the seed decides.
format: 1
specs: ["*"]
order: rand

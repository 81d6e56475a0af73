format: 1
survivors: []

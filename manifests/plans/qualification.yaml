# The evidence that `verify` wants: the whole mustpass list, [.stress] included, on every device.
format: 1
mustpass: true
every_device: true

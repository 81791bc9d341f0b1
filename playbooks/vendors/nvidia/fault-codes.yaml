table: fault-codes
vendor: nvidia
name: Xid
inKernelLog: 'NVRM: Xid \((?:PCI:)?(?P<device>[\w:.]+)[^)]*\): (?P<code>\d{1,4})\b'
inPluginLog: 'Xid=(?P<code>\d{1,4}) on Device=(?P<device>[\w-]+)'
statedActions:
  - {matches: 'recovery action changed .* to \S+ \(.*Reboot', action: reboot}
  - {matches: 'recovery action changed .* to \S+ \(.*Reset', action: reset}
# The action is the immediate one of NVIDIA's Xid catalogue. For 48 and 74, which have workflows
# of their own there, it is a reset; for 64 it is what follows once the spare rows are used up.
# The errors of NVLink 5 state their own severity, and only the fatal ones need the reset.
codes:
  - {code: 13, action: restart-application, means: a graphics engine exception}
  - {code: 31, action: restart-application, means: a memory page fault}
  - {code: 43, action: none, means: the GPU stopped processing a faulty application}
  - {code: 45, action: none, means: a clean-up after another error}
  - {code: 46, action: reset, means: the GPU stopped processing}
  - {code: 48, action: reset, means: a double-bit memory error}
  - {code: 62, action: reset, means: an internal controller halted}
  - {code: 63, action: none, means: a memory row was marked for remapping}
  - {code: 64, action: replace, means: a memory row could not be remapped}
  - {code: 68, action: restart-application, means: a video decoder exception}
  - {code: 74, action: reset, means: an NVLink error}
  - {code: 79, action: reboot, means: the GPU fell off the bus, ownSignature: true}
  - {code: 92, action: none, means: many single-bit memory errors}
  - {code: 94, action: restart-application, means: a contained memory error}
  - {code: 95, action: reset, means: an uncontained memory error}
  - {code: 109, action: reset, means: a context switch timed out}
  - {code: 110, action: reset, means: a security fault}
  - {code: 119, action: reset, means: the GSP firmware does not answer}
  - {code: 120, action: reset, means: a GSP firmware error}
  - {code: 136, action: reset, means: link training failed}
  - {code: 140, action: reset, means: an unrecovered memory error}
  - {code: 143, action: reset, means: the GPU failed to initialise}
  - {code: 144, action: reset, means: an NVLink error, onlyIf: '\bFatal\b'}
  - {code: 145, action: reset, means: an NVLink error, onlyIf: '\bFatal\b'}
  - {code: 146, action: reset, means: an NVLink error, onlyIf: '\bFatal\b'}
  - {code: 147, action: none, means: an NVLink error that is never fatal}
  - {code: 148, action: none, means: an NVLink error that is never fatal}
  - {code: 149, action: reset, means: an NVLink error, onlyIf: '\bFatal\b'}
  - {code: 150, action: reset, means: an NVLink error, onlyIf: '\bFatal\b'}
  - {code: 151, action: reboot, means: a key rotation failed}
  - {code: 154, action: none, means: the driver named a recovery action, ownSignature: true}
  - {code: 155, action: reset, means: a software-defined NVLink error}
  - {code: 156, action: reset, means: a resource was retired}
  - {code: 158, action: reset, means: a fatal timeout}

# How the decisive line of a log is told from the others. Every entry is a Java regular expression.
table: log-lines

# What launchers and collectors put before each line. It is taken off before the rest is tried.
prefix:
  - '^(?:\[(?:rank|default)\d+\]: ?|\[\d+,\d+\]<std(?:out|err)>: ?|\[pod/[^\]]+\] |\([\w. -]+ pid=\d+[^)]*\) |\S+ std(?:out|err) [FP] |\d{4}-\d\d-\d\dT[\d:.]+(?:Z|[+-]\d\d:\d\d) )+'

# A line has the first role of which a pattern matches. With none, it is the program at work.
roles:
  # Stack frames, rulers, and the advice that follows an error.
  - role: detail
    matches:
      - '^\W*$'
      - 'File "[^"]*", line \d+|Traceback \(most recent call last\)|Stack \(most recent call'
      - '(?:^|\s)(?:raise (?:[\w.]+(?:\(|$| from ))|except [\w.(), ]+:$)'
      - 'During handling of the above exception|The above exception was the direct cause'
      - '^\s+(?:at \S|\.\.\. \d+ (?:more|common frames)|Suppressed: |\d+: +\S|@ +0x|/\S+:\d+)'
      - '^(?:frame )?#\d+:? |^Exception raised from |^goroutine \d+ |^created by |^\[signal SIG|^[\w./*()-]+\(.*\)$'
      - '^(?:stack backtrace|Stack trace|Last error|Failures|Caused by|Extension modules):(?: *$| \w+\._)|^\[\d+\]:$|^Root Cause \(first'
      - '^ +(?:time|host|rank|exitcode|error_file|traceback) *: |<NO_OTHER_FAILURES>'
      - 'RUST_BACKTRACE|CUDA_LAUNCH_BLOCKING|TORCH_USE_CUDA_DSA|HYDRA_FULL_ERROR|errors might be asynchronously reported|^Search for .cudaError|^nccl[A-Z]\w+: [A-Z]'
      - 'Stack trace of the failed collective|failure detected by watchdog at|dump signal|signal dumping|preparing to dump debug info'
      - 'Unable to register cu\w+ factory|computation placer already registered|All log messages before absl'
      - '\w*Warning: |^\++ '
  # The level says that it is no error, whatever its words.
  - role: remark
    matches:
      - '(?i)\b(?:level|lvl|severity|levelname)"?\s*[=:]\s*"?(?:trace|debug|info|notice|warn|[123]0\b|40,)'
      - '^(?:(?!ERROR|FATAL|CRITICAL|[Ee]rror|Exception).){0,80}?(?:\b(?:TRACE|DEBUG|INFO|NOTICE|(?<!NCCL )WARN|WARNING)\b|[\[\t](?i:trace|debug|info|notice|warn|warning) *[\]\t])'
      - '^\[?[IW]\d{4} (?!.*\w: (?:ERROR|FATAL): )|^[\d :.-]{19,}: [IW] |^(?i:warning|info|note|hint):'
      - '(?i)^(?:(?!error|fail|fatal|exception|panic).)*(?:\b(?:0|no|without) (?:errors?|failures?|failed)\b|\b(?:errors?|failures?|failed)"?[=:] ?(?:0\b|null|<nil>|false|""))(?:(?!error|fail|fatal).)*$'
  # A launcher, a shell or a retry loop says again that something else failed.
  - role: echo
    matches:
      - 'ChildFailedError|ProcessRaisedException|ProcessExitedException|CalledProcessError|SignalException|\bKeyboardInterrupt|\bSystemExit|CancelledError|EngineDeadError|RayTaskError\(?\w*\)?: *$'
      - 'failed \(exitcode: |^\S+ FAILED$|exits with return code|Caught \w+ in (?:DataLoader worker|replica|pin memory)'
      - '(?i)see (?:the )?(?:root cause|stack ?trace|errors?|logs?) above|engine (?:core initialization|process) failed|worker failed to boot|application startup failed'
      - 'mpirun (?:detected|noticed)|Primary job +terminated|a non-zero exit code|^srun: error: .*task|^make(?:\[\d+\])?: \*\*\*|^npm (?:ERR!|error)|^error: Recipe '
      - '(?i)^(?:error: )?exit status \d+$|\b(?:command|process|script|child|job|container|main)\b[^:]{0,60}\b(?:exited|failed|terminated|returned) with (?:non-zero )?(?:exit |return |error )?(?:code|status):? -?\d+\W*$'
      - '\b(?:command|process|script)\b[^:]{0,30}: exit status \d+(?:"|$)'
      - '^terminate called |\bAborted\b(?: +\(core dumped\)|$)|^Fatal Python error: Aborted'
      - '(?i)\b(?:retrying|will retry|trying again)\b|^Exception ignored in'
  # What ends a program.
  - role: crash
    matches:
      - '(?:^|[\s\])":])(?:[\w$]+\.)*(?:[A-Z]\w*(?:Error|Exception)|Exception|StopIteration)(?: \[\w+\])?(?:: |:?$)'
      - '^(?:[a-z_]\w*\.){2,}[A-Z]\w+: '
      - '^panic: |^fatal(?: error)?: |^Error: |^Fatal Python error|\bpanicked at |^\s*what\(\): |Assertion .* failed|Check failed: '
      - '\b(?:FATAL|CRITICAL|PANIC)\b|^\[?F\d{4} |^[\d :.-]{19,}: F |[\[\t](?:fatal|critical|panic|emerg)[\]\t]'
      - '(?i)\b(?:level|lvl|severity|levelname)"?\s*[=:]\s*"?(?:fatal|crit|d?panic|emerg|60\b)'
      - 'Segmentation fault|Illegal instruction|Bus error|Floating point exception|\d+ Killed\b|^Killed$'
      - ': command not found|^\S*sh: .*(?:not found|No such file|Permission denied|unbound variable|[Ss]yntax error)|^\S+: line \d+: |^exec \S+: |^[\w.-]+: error: |: can.t open file |: No module named |error while loading shared libraries'
  - role: error
    matches:
      - '\b(?:ERROR|ERR|SEVERE)\b|^\[?E\d{4} |^[\d :.-]{19,}: E |[\[\t]error[\]\t]|(?i:\berror: )'
      - '(?i)\b(?:level|lvl|severity|levelname)"?\s*[=:]\s*"?(?:err|50\b)'
  # No level, but the words of a failure.
  - role: complaint
    matches:
      - 'NCCL WARN'
      - '(?i)^ {0,3}(?=\S).*\b(?:error|fail(?:ed|ure|s)|fatal|cannot|can.t|could ?n.t|could not|unable to|not found|no such|denied|refused|invalid|timed out|out of memory|unsupported|not supported|giving up|abort(?:ed|ing))\b'

# The message is on the next line.
leadsIn:
  - '\bpanicked at \S+:$'

# The program begins to stop. What fails after this is a consequence.
shutdown:
  - '(?i)\bshut(?:ting)? ?down\b|\b(?:stopping|terminating|draining|exiting|cleaning up|tearing down)\b|\b(?:received|caught|got) (?:signal|SIG[A-Z]+)|closing signal|^Exception ignored in|Error in atexit|taking the entire process down'

# Names in a message, which say nothing of who is at fault. A library or a device file does.
names:
  - '(?<![\w/])(?!/dev/|/proc/|/sys/)(?!\S*\.so\b)\.{0,2}/[\w.@+-]+/[\w./@+-]*'
  - '''(?!/dev/|/proc/|/sys/)(?![^'']*\.so\b)[\w./-]+'''

# The device, its driver, the node, the network or a limit may be behind an error with these words.
platform:
  - '(?i)cuda|cudnn|cublas|cufft|cusolver|cusparse|nccl|rccl|hccl|gloo|nvml|nvidia|nvlink|tensorrt|triton|\bxla|rocm|\bhip|\bhsa|habana|synapse|neuron|\bnrt|rbln|ascend|vulkan|opencl|[gnth]pus?\b|\bgpu|\bxid\b|\becc\b|device|driver|kernel|accelerator'
  - '(?i)infiniband|rdma|\bibv_|\bucx\b|libfabric|rendezvous|Dist\w+Error|socket|connect|\bpeer\b|unreachable|no route|broken pipe|timed? ?out|deadline|name resolution|name or service|no such host|UnknownHost|\bdns\b|unavailable|certificate|\bEOF'
  - '(?i)memory|\boom|bad_alloc|\bshm\b|no space|quota|read-only|input/output|\bi/o\b|stale file|permission|not permitted|too many open|exhausted|shared (?:object|librar)|\.so\b|GLIBC|undefined symbol|exec format|/dev/|/proc/|/sys/|kubelet|cgroup'
  - '(?i)\bsignal\b|\bSIG[A-Z]{3,4}\b|killed|segmentation|illegal instruction|bus error|exited unexpectedly|died'

# The same for the frame that raised it.
platformFrame:
  - 'File "[^"]*/(?:torch/(?:cuda|distributed|xpu)|cupy\w*|pynvml|jax_plugins|torch_\w+|habana\w+)[/.]'

# Mistakes of a program, although they use such words.
own:
  - 'Expected all tensors to be on the same device|device-side assert|can.t convert cuda:\d+ device type|Input type \(.*\) and weight type'
  - 'invalid memory address or nil pointer|\b(?:Key|Attribute|Name|Syntax|Indentation|Type|Index|ZeroDivision|ModuleNotFound)Error: |unrecognized arguments'

# A line with a word of each of the next two lists puts a pod under a fault that its node has.
device:
  - '(?i)nvidia|cuda|nvml|nccl|cudnn|\bgpus?\b|\bnpus?\b|rbln|rebellions|/dev/(?:rsd|kfd|dri)|\b(?:hip|rocm|cdi|xid)\b|runtime ?(?:handler|class)|no runtime for|infer device type'
failure:
  - '(?i)error|fail|fatal|cannot|can.t|could ?n[o'']t|unable|\bno\b|\bnot\b|mismatch|insufficient|too old|denied|unknown|invalid|out of memory|false'

# An error with these words is reason to look at the driver on the pod's host.
driver:
  - '(?i)nvml|nvidia-container-cli|libnvidia-ml|nvidia-smi has failed|system.?not.?(?:yet initialized|ready)|device handle|device link information|list of available devices'
  - '(?i)GPU is lost|requires reset|uncorrectable|RSD group|launch failure|busy or unavailable|launch timed out|no CUDA(?:-capable device| GPUs)|unsupported display driver|CUDA unknown error|cuInit'

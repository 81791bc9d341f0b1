# What a line says about the rank that printed it. The first entry that matches decides, and an
# exception that none matches is the rank's own error. These are Java's regular expressions.
table: rank-messages
messages:
  - sign: own-error
    matches:
      - 'CUDA error: |Cuda failure|HIP error: |CUDA out of memory'
      - 'async event ?: ?(?:port error|local catastrophic|fatal)|async fatal event|Call to ibv_\w+ failed'
      - 'Error while creating shared memory segment|Duplicate GPU detected'
  - sign: killed
    matches:
      - 'failed \(exitcode: -(?:4|7|8|9|11)\)|exits with return code = -(?:7|9|11)\b|exited on signal (?:7|9|11)\b'
      - 'terminated with signal SIG(?:KILL|SEGV|BUS)'
  - sign: waiting
    matches:
      - 'waiting for clients\. \d+/\d+ clients joined|Timed out initializing process group in store based barrier'
      - 'RendezvousTimeoutError|wait timeout after \d+ms, keys:|(?:Error|Exception): Socket Timeout|retrieving ncclUniqueId from .*(?:[Tt]imeout|timed out)'
      - 'Waiting for creating a placement group|Barrier timed out|[Tt]imed out waiting for (?:all )?(?:nodes|workers|tasks|engines)'
  - sign: unreachable
    matches:
      - 'client socket has (?:timed out after|failed to connect to any)|TCP client failed to connect/validate'
      - 'RendezvousConnectionError: (?!.*has failed)|ssh: (?:Could not resolve hostname|connect to host)'
      - '(?:Failed|Unable) to connect to GCS|DEADLINE_EXCEEDED.*RegisterTask|connect\(\) timed out'
      - '^ValueError: host not found: |(?:kex|ssh)_exchange_identification: |current node timed out during startup'
  - sign: lookup-fails
    matches:
      - 'network addresses of \(.*\) cannot be retrieved|client socket has failed to connect to|nslookup: can.t resolve|server can.t find \S+: NXDOMAIN|^waiting for master'
  - sign: timed-out
    matches:
      - 'Watchdog caught collective operation timeout|Received a (?:global )?dump signal|Observed flight recorder dump signal|Timeout at NCCL work'
      - 'Timed out waiting \d+ms for (?:send|recv) operation|gloo.*Read timeout \[|failed to pass monitoredBarrier|watchdog got stuck|Heartbeat monitor timed out'
  - sign: peer-lost
    matches:
      - 'Connection (?:closed|reset) by (?:remote )?peer (?:\[?[\w.:-]+\]?[<:])|(?:gloo|NCCL|c10d|Dist\w+Error|TCPStore).*(?:Connection (?:closed|reset)|Broken pipe)'
      - '^(?:RuntimeError: |socket\w+: )(?:Connection (?:closed|reset) by|Broken pipe)'
      - 'gloo.*Read error \[|NET/OFI .*completed with error|Transport retry count exceeded'
      - 'ncclRemoteError|remote process exited|NCCL communicator was aborted|Got completion (?:from peer|with error)'
      - 'Failed to recv, got 0 bytes|(?:recv|send)(?:Value|Bytes|Vector) failed on SocketImpl|connection to the C10d store has failed|Rendezvous(?:Closed|Connection)Error|Failed to check the "should dump" flag'
      - '(?:ORTE|PRTE|PRRTE) has lost communication|daemon has unexpectedly failed|Connection to \S+ closed by remote host'
      - 'RayActorError|ActorDiedError|NodeDiedError|ActorUnavailableError|GCS (?:is|may have) .*(?:killed|down|terminated)'
      - 'coordination service.*(?:unavailable|error)|JAX distributed service detected fatal errors|another task died|HorovodInternalError|Horovod has been shut down'
  - sign: stopped
    matches:
      - 'Received (?:Signals\.)?\w+ death signal|SignalException: Process \d+ got signal|failed \(exitcode: -15\)'

# An exception with these words comes from the communication library, and may be a peer's doing.
library: ['(?i)nccl|rccl|hccl|gloo|c10d|Dist\w+Error|rendezvous|\bMPI_|collective']

# Words of an error or of its frames which show that the ranks were still connecting to each other.
starting:
  - 'init_process_group|_rendezvous_handler|next_rendezvous|_create_c10d_store|connectFullMesh|ncclUniqueId|_exchange_identification'
  - '_verify_param|_sync_module_states|sync_parameters|_sync_params'
  - 'c10d.*(?:client socket has connected|server socket has (?:started to listen|accepted)|TCP client connected)'

# A warning of the library, the trace that follows it if the call then fails, and the line that shows a recovery.
warning: ['NCCL WARN']
unwinds: ['NCCL INFO \S+:\d+ (?:\(\w+\) )?-> \d']
recovered: ['NCCL INFO .*Init COMPLETE']

# Lines that do not show the program at work.
noise: ['NCCL INFO|^\[?[IW]\d{3,4} |\[[IW]\d{3,4} |^NCCL version']

# The time, host and place in the code that stand before a message. A narrow table leaves them out.
heading: ['^.*? NCCL WARN ', '^(?:\[[^\]]*\]:? ?)+']

# A rank's count of collectives: the last that it entered, and the last that it completed.
progress: ['(?i)last enqueued (?:NCCL )?work: (?<entered>-?\d{1,18}), last (?:started (?:NCCL )?work: -?\d+, last )?completed (?:NCCL )?work: (?<completed>-?\d{1,18})']

# The address or host name of a peer, as a message names it.
peer: ['(?:by (?:remote )?peer|from peer|[Cc]onnect to|trying to connect to|addresses of|Remote daemon: .* on node|resolve hostname) \(?\[?(?<name>[\w.-]+)']

# The prefix that says which pod printed a line, and the one that says which process did.
podPrefix:
  - '^\[pod/(?<name>[^/\]]+)/[^\]]*\] ?'
  - '^(?<name>[a-z][\w.-]*\d|\d+(?:\.\d+){3}): '
processPrefix:
  - '\[(?:rank|default)(?<name>\d+)\]: ?'
  - '^\[\d+,(?<name>\d+)\]<std(?:out|err)>: ?'
  - '^ {0,3}(?<name>\d+): '
  - '^(?:\S*\(|.\[\d+m\()[\w. -]+ pid=(?<name>\d+)[^)]*\)\S* '

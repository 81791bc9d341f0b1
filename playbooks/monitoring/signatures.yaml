signature: exporter-loses-profiler-to-rival
in: exporter-with-rival
needsContext: true
matches: '(?i)third-party Profiling module returned an unrecoverable error|affected resource is in use|bind: address already in use'
means: Only one process on a node can have the GPUs' profiling counters, or a host port. Look for a second exporter.
candidates: exporter.duplicate
---
signature: exporter-counters-do-not-parse
in: [exporter-log, exporter-settings]
matches: '(?i)Could not read metrics file|wrong number of fields|malformed CSV record|could not find (DCGM field|Prometheus metric type)|parse error on line \d+|open \S+\.csv: no such file'
means: >-
  The list of fields is missing or wrong. Each row needs a known field, a type and a help text
  without commas; old exporters want two commas in a comment too.
candidates: exporter.counters-invalid
---
signature: exporter-finds-no-host-engine
in: exporter-log
matches: '(?i)Host engine connection invalid/disconnected|error connecting to nv-hostengine|unable to (establish a connection|connect) to (the specified host|host ?engine)'
means: The exporter is set to use a standalone DCGM host engine, and nothing responds at that address.
candidates: exporter.hostengine-unreachable
---
signature: exporter-is-not-root
in: [exporter-log, exporter-settings]
matches: 'Host engine is running as non-root|CacheManager Init Failed\. Error: -17|dcgm-exporter: [Oo]peration not permitted'
means: DCGM needs root and the SYS_ADMIN capability for profiling and for MIG. Being root alone is not enough.
candidates: exporter.missing-privilege
---
signature: exporter-is-denied
in: exporter-log
matches: '(?i)level=(fatal|error).*(Insufficient Permissions|does not have permission)'
unless: '(?i)Failed to initialize NVML|Cannot init NVML'
means: The driver denied one of the exporter's queries. MIG instances and profiling fields need root and SYS_ADMIN.
candidates: exporter.missing-privilege
---
signature: exporter-profiling-is-fatal
in: [exporter-log, exporter-settings]
# After "Not collecting DCP metrics" the same words are harmless.
matches: '(?i)(level=(fatal|error)|watch(ing)? (fields|metrics)|cannot be initialized|panic).*(Profiling is not supported for this group|module of DCGM that is not currently loaded)|Error watching fields: Feature not supported'
unless: '(?i)Failed to initialize NVML|Cannot init NVML'
means: >-
  The exporter asks for DCGM_FI_PROF_* fields that this GPU, this mix of GPUs or this driver does
  not support, and treats that as fatal.
candidates: exporter.profiling-unsupported
---
signature: exporter-profiler-fails
in: exporter-log
matches: third-party Profiling module returned an unrecoverable error
means: The profiling module failed. With no second exporter or profiler on the node, this driver cannot profile this GPU.
candidates: exporter.profiling-unsupported
---
signature: exporter-lacks-privilege-for-profiling
in: exporter-warning
matches: "dcgm-exporter doesn't have sufficient privileges to expose profiling metrics"
means: A warning only. Without SYS_ADMIN the DCGM_FI_PROF_* fields are left out; if the exporter exits, a later line says why.
candidates: exporter.missing-privilege
---
signature: exporter-skips-profiling
in: exporter-warning
matches: "Not collecting DCP metrics|Skipping line \\d+ \\('DCGM_FI_PROF_\\w+'\\)"
means: Harmless. This GPU has no profiling fields, so the DCGM_FI_PROF_* series are missing and the rest work.
candidates: exporter.profiling-unsupported
---
signature: exporter-probe-gets-503
in: exporter-warning
matches: 'Liveness probe failed: HTTP probe failed with statuscode: 503'
means: dcgm-exporter answers 503 until its first collection, which in old releases comes after 30 s. A probe that starts sooner kills it.
candidates: exporter.probe-too-early
---
signature: exporter-answers-probe-late
in: exporter-readiness
matches: 'Readiness probe failed: .*(context deadline exceeded|Client\.Timeout)'
means: The exporter runs, and under load takes longer to answer than the probe's time-out, which is 1 s by default.
candidates: exporter.probe-too-early
---
signature: scrape-fails
in: target-error
matches: 'Get \\?"https?://\S+:9400/metrics\\?": .*(context deadline exceeded|connection refused|i/o timeout|no route to host)'
means: >-
  Prometheus has the target and cannot scrape it. "Refused" means that nothing listens on that
  port; a time-out means a NetworkPolicy, a firewall or a slow exporter.
candidates: metrics.target-down
---
signature: service-monitor-kind-missing
in: install-error
matches: 'no matches for kind \\?"(Service|Pod)Monitor\\?"'
means: >-
  The Prometheus Operator's CRDs are not installed. Install it first, or install the exporter with
  serviceMonitor.enabled=false.
candidates: metrics.monitor-missing

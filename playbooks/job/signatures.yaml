# For pasted text. A diagnosis compares the logs of all ranks instead.
signature: rank-hears-of-timeout
in: pasted
matches: 'Observed flight recorder dump signal from another rank|Received a (global )?(dump signal due to a collective )?timeout from +(another )?rank'
means: Another rank timed out in a collective while this one had not. The rank with the lowest "last enqueued" number is the one that the others waited for.
candidates: [job.rank-stalled]
---
signature: collective-times-out
in: pasted
matches: 'Watchdog caught collective operation timeout|Timed out waiting \d+ms for (send|recv) operation|failed to pass monitoredBarrier'
means: This rank waited for its peers in a collective. The cause is usually in another rank's log, so pass all the logs to explain.
candidates: [job.rank-stalled, workload.unexplained]
---
signature: ranks-do-not-join
in: pasted
matches: 'waiting for clients\. \d+/\d+ clients joined|Timed out initializing process group in store based barrier|RendezvousTimeoutError'
means: Fewer ranks joined than the job was told to expect. Look for a pod that is Pending, missing, or unable to reach this one.
candidates: [job.rank-missing, job.rendezvous-unreachable, job.partly-placed]
---
signature: leader-does-not-answer
in: pasted
matches: 'client socket has (timed out after|failed to connect to any)|TCP client failed to connect/validate to host'
means: This rank never reached its leader. The leader's name does not resolve, the traffic is blocked, or the leader is not running.
candidates: [job.rendezvous-unreachable, job.rank-missing]
---
signature: launcher-login-refused
in: launcher-login
needsContext: true
matches: 'Permission denied \((publickey|password)|Permission denied, please try again|Host key verification failed|Permissions \d+ for \S+ are too open'
unless: 'git@|Could not read from remote repository'
means: A worker's sshd refused the launcher, so no rank was started.
candidates: [job.rendezvous-unreachable]

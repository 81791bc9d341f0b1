cause: job.rank-stalled
title: One rank did not enter a collective, and its peers timed out
for: job
layer: pod
summary: >-
  {{ size(job.firstFailure.pods) > 1 ? 'One of ' + string(size(job.firstFailure.pods)) + ' pods' : job.firstFailure.pod.name }}
  of {{ job.ref }} {{ job.firstFailure.pod.phase == 'Succeeded' ? 'finished early' : 'did not enter a collective' }},
  and its peers gave up waiting
explanation: >-
  Every rank must call the same collectives in the same order. This one was elsewhere: in a slow
  read of its data, in a checkpoint or an evaluation that only it runs, or past the end of a shorter
  shard. The peers' timeouts do not indicate a network fault.
subjects: job.firstFailure.pods
saw: job.firstFailure.evidence
fixes:
  - id: find-stall
    title: See what that rank was doing
    notes:
      - If the work is only slow, raise the timeout of init_process_group.
      - With TORCH_NCCL_TRACE_BUFFER_SIZE=2000 and TORCH_NCCL_DUMP_ON_TIMEOUT=1, each rank saves its last collectives.
    changes:
      - run: "kubectl logs -n {{ job.namespace }} {{ job.firstFailure.pod.name }} -c {{ job.firstFailure.pod.trouble.container }} {{ job.firstFailure.pod.trouble.restarts > 0 ? ['--previous'] : [] }}"
      - if: job.firstFailure.pod.phase == 'Running'
        run: kubectl exec -n {{ job.namespace }} {{ job.firstFailure.pod.name }} -c {{ job.firstFailure.pod.trouble.container }} -- ps -eo pid,stat,wchan,etime,args
---
cause: job.rank-missing
title: A job waits for a rank that never joins
for: job
layer: pod
summary: >-
  {{ job.ref }} waits for
  {{ job.absentRanks > 0 ? string(job.expectedRanks) + ' pods but has only ' + string(job.expectedRanks - job.absentRanks) : size(job.firstFailure.pods) == 1 ? job.firstFailure.pod.name + ', which has not joined' : 'a rank that has not joined' }}
explanation: >-
  No rank starts to work until all have joined. Either the job creates fewer pods than its launcher
  is told to wait for, two pods claim the same rank, or one pod is still busy with something else
  when the others time out.
subjects: "size(job.firstFailure.pods) == 1 ? [job.firstFailure.pod.ref] : [job.ref]"
saw: job.firstFailure.evidence
fixes:
  - id: count-ranks
    title: Compare the job's pod count with the launcher's node count and ranks
    notes: For an Indexed Job, parallelism, completions and --nnodes must all be the same.
    changes:
      - run: kubectl get pods -n {{ job.namespace }} -l {{ job.selector }} -o wide
      - if: has(job.firstFailure.pod)
        run: kubectl logs -n {{ job.namespace }} {{ job.firstFailure.pod.name }} -c {{ job.firstFailure.pod.trouble.container }}
---
cause: job.rendezvous-unreachable
title: A job's ranks cannot reach their leader
for: job
layer: pod
summary: >-
  The ranks of {{ job.ref }} cannot reach their leader{{ job.rendezvous.host == '' ? '' : ' at ' + job.rendezvous.host }}{{
  job.rendezvous.obstacle == 'no-service' ? ', because the Service ' + job.rendezvous.service.name + ' does not exist'
  : job.rendezvous.obstacle == 'no-subdomain' ? ', because its pods do not have the subdomain ' + job.rendezvous.service.name
  : job.rendezvous.obstacle == 'no-such-pod' ? ', because none of its pods has that host name'
  : job.rendezvous.obstacle == 'not-selected' ? ', because the selector of the Service ' + job.rendezvous.service.name + ' does not match it'
  : job.rendezvous.obstacle == 'not-ready' ? ', because the Service ' + job.rendezvous.service.name + ' publishes only Ready pods'
  : job.rendezvous.sidecar != '' ? ' through the sidecar ' + job.rendezvous.sidecar : '' }}
explanation: >-
  A name such as POD.SERVICE resolves only if a headless Service of that name selects the pod, the
  pod has that subdomain, and it is Ready or the Service publishes pods that are not. Once it
  resolves, the leader must listen on that port, and no NetworkPolicy may keep its peers out.
subjects: job.leader
saw:
  - text: "{{ job.rendezvous.obstacle == 'no-service' ? 'the namespace ' + job.namespace + ' has no Service ' + job.rendezvous.service.name : '' }}"
  - text: >-
      {{ job.rendezvous.obstacle == 'none' && size(job.rendezvous.policies) > 0
      ? 'incoming traffic to ' + job.leader.name + ' is limited by the NetworkPolicy ' + job.rendezvous.policies.join(', ') : '' }}
  - job.firstFailure.evidence
fixes:
  - id: create-service
    title: Create the headless Service {{ job.rendezvous.service.name }}
    if: [job.rendezvous.obstacle == 'no-service', "job.rendezvous.host.contains('.' + job.rendezvous.service.name)"]
    notes: The pods must have the subdomain {{ job.rendezvous.service.name }}. Running pods then find their leader without a restart.
    changes:
      - create:
          apiVersion: v1
          kind: Service
          metadata: {name: "{{ job.rendezvous.service.name }}", namespace: "{{ job.namespace }}"}
          spec: {clusterIP: None, publishNotReadyAddresses: true, selector: "{{ job.podLabels }}"}
  - id: publish-pods
    title: Let the Service publish pods that are not Ready
    if: job.rendezvous.obstacle == 'not-ready'
    changes:
      - target: job.rendezvous.service
        patch: {spec: {publishNotReadyAddresses: true}}
  - id: leave-mesh
    title: Run the job without the {{ job.rendezvous.sidecar }} sidecar
    if: [job.rendezvous.obstacle == 'none', "job.rendezvous.sidecar != ''"]
    decision: true
    notes: >-
      Ranks connect to each other's pod IPs on random ports, which a service mesh resets or blocks. Without
      the sidecar, the job's traffic is not encrypted, and services that require mTLS refuse it.
    changes:
      - run:
          - >-
            # In every pod template of the job, set {{ job.rendezvous.sidecar == 'istio-proxy' ? 'the label sidecar.istio.io/inject=false'
            : job.rendezvous.sidecar == 'linkerd-proxy' ? 'the annotation linkerd.io/inject=disabled' : 'the option that turns off injection' }}, and submit it again.
          - kubectl get namespace {{ job.namespace }} --show-labels
  - id: allow-peers
    title: Add a NetworkPolicy that lets the job's pods reach each other
    if: [job.rendezvous.obstacle == 'none', size(job.rendezvous.policies) > 0]
    decision: true
    notes: Someone limited this traffic with {{ job.rendezvous.policies }}. Check first that those do not allow it already.
    changes:
      - create:
          apiVersion: networking.k8s.io/v1
          kind: NetworkPolicy
          metadata: {name: "{{ job.name }}-peers", namespace: "{{ job.namespace }}"}
          spec:
            podSelector: {matchLabels: "{{ job.podLabels }}"}
            ingress: [{from: [{podSelector: {matchLabels: "{{ job.podLabels }}"}}]}]
  - id: check-address
    if: job.rendezvous.obstacle != 'none' || job.rendezvous.sidecar == ''
    title: Compare the leader's address and port with its Service and its pods
    changes:
      - run:
          - kubectl get services,endpointslices,networkpolicies -n {{ job.namespace }} -o wide
          - kubectl get pods -n {{ job.namespace }} -l {{ job.selector }} -o 'custom-columns=NAME:.metadata.name,HOSTNAME:.spec.hostname,SUBDOMAIN:.spec.subdomain,IP:.status.podIP'
---
cause: job.rendezvous-unreachable
title: A job's launcher cannot log in to its workers
for: pod
layer: pod
summary: "The launcher of {{ pod.topOwner }} cannot log in to its workers over SSH"
explanation: >-
  An MPI launcher starts the ranks over SSH, with keys that the operator mounts from a Secret. sshd
  refuses them if StrictModes is on, because a Secret's folder is writable by all, or if they are not
  mounted in the home folder of the user that logs in.
fixes:
  - id: check-sshd
    title: See why the worker's sshd refuses the key
    notes: >-
      For "bad ownership or modes", set StrictModes no in the image's sshd_config. For a user other than root,
      set sshAuthMountPath to that user's .ssh folder. For a host key error, set StrictHostKeyChecking no in ssh_config.
    changes:
      - run: kubectl logs -n {{ pod.namespace }} {{ pod.fabric.worker.name }} --tail 20
---
cause: job.partly-placed
title: Jobs are only partly scheduled, and keep their devices while they wait
for: job
layer: scheduler
summary: >-
  {{ job.placement.jobs }}
  {{ size(job.placement.jobs) > 1 ? 'are each only partly scheduled and wait for more devices, so none can start' : 'is only partly scheduled: its nodes have too few devices for the other pods' }}
explanation: >-
  The default scheduler places pods one at a time, and a job does no work until it has them all. The
  placed pods keep their devices while they wait. Gang scheduling, such as that of Kueue or Volcano,
  admits a job only when all of its pods fit.
subjects: job.placement.jobs
saw: job.placement.holdings
fixes:
  - id: yield
    title: "{{ size(job.placement.jobs) > 1 ? 'Suspend or delete all but one of the jobs, and run them in turn' : 'Run it with fewer pods, or add nodes' }}"
    notes: gpumedic never stops a workload. Deleting only a job's pods does not help, since its controller recreates them.
    changes:
      - run:
          - gpumedic devices
          - kubectl get pods -n {{ job.namespace }} -l {{ job.selector }} -o wide

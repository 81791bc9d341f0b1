# How docs/facts.md is arranged. A path leads from a subject's variable to a fact.

# What most playbooks need. The page opens with these.
common:
  - subject: node
    facts: [name, labels, taints, ready, cordoned, accelerated, vendor, model, allocatableDevices,
      expectedDevices, lacksDevices, kernel, platform.distribution, stackPods, plugin.pod,
      driver.version, devices.faults, runtime.name, host]
  - subject: pod
    facts: [name, namespace, labels, images, devices, age, ready, waiting, stalled, workload, node,
      controller, container, trouble.failing, trouble.reason, trouble.exitCode, trouble.restarts,
      trouble.messages, trouble.warnings, trouble.logs, scheduling.obstacle]
  - subject: controller
    facts: [kind, name, namespace, labels, pods, admission.refusals, management.managed]
  - subject: cluster
    facts: [nodes, acceleratorNodes, components, now]

# Facts that were published for one built-in rule, by the path of their owner. They keep working.
legacy:
  chain: [blockingPolicies, counters, dcgm, duplicates, exposition, manifests, monitorWarnings,
    monitored, podLabels, policy, retired, seenAsTarget, seenScraped, targetOverdue, targetsPath]
  chain.counters: [badRows, basicRows, configMap, custom, path, repair, withoutProfiling]
  chain.exposition: [fields, missingFields, missingRows, overview, patch]
  chain.manifests: [operatorSettings, selection, service, serviceMonitor]
  chain.manifests.selection: [confined, monitorLabels, namespace, namespaceLabels, problems,
    prometheus, selected, unlabelledNamespace, widening]
  chain.monitor: [mismatch, policy, selection]
  chain.monitor.mismatch: [patch, problem, target]
  chain.scrapes: [lines, reached, scraperNamespace]
  cluster.capacity: [hasOrdinaryNodes]
  cluster.operators: [discoveryWorkers]
  controller.admission: [awaitsReplica, cronJobs, quotaNeeded]
  node: [blockedPods, cpuOnly, markedBy, mayUseDra, servesVirtualMachines]
  node.devices: [passedThrough, rejectedPods, taken, withdrawals, withheld]
  node.driver: [built, builtFor, fabricManagerRuns, lacksFabric, lacksLibraries, lockedDown,
    mismatched, needs, nvidia, rejections, switches, unsupported]
  node.driver.smi: [missesGpu]
  node.mig: [change, emptyGpus, fits, pausesPlugin]
  node.operands: [driverComplaints, driverGate, driverPool, heldByDriver, holder, refusals,
    repelled, stuckAt, toolkitPaths, unpullable, young]
  node.operands.discovery: [expected, failingMasters, labelledOsBuild, obstacle, osBuild,
    osLabelStale, overlooksDevice, starvesPlugin, untoleratedTaints]
  node.operands.toolkitPaths: [config, configuredSocket, misdirected, patch, socket]
  node.operands.upgrade: [label, stuck, waitsForEver]
  node.runtime: [defaultAwaitsRestart, detectsToolkit, filesRead, handlerAwaitsRestart,
    handlerLacksType, ignoredDefaults, ignoredHandlers, kubeletUsesSystemd, missingProgram,
    newerFiles, otherWay, statusLacksHandler]
  node.runtime.errors: [dropIns, fatal, files]
  node.startup: [pluginIsLeaving, pluginIsNew]
  node.toolkit: [acceptsEnvironment, acceptsMounts, deviceLists, exposedTo, noCgroups, pending]
  node.usage: [ordinaryPods, ordinaryShare]
  operator: [blindSpots, configured, examplePolicy, helmUpgrade, young]
  placement: [hostChanged, labelsWouldDo, manifest, misplacedSockets, missingLabels, predatesHost,
    waiting]
  pod: [npus]
  pod.deviceUse: [driverNeeded, exitsAtOnce, hasCommand, moreMemory, newerDriver, otherModel,
    outrunsDriver, sharers, superseded]
  pod.deviceUse.moreMemory: [nodes, selector, taints]
  pod.exporter: [acceleratorSelector, container, contested, counters, cpuNodeSign, dcgm, enginePods,
    killedByProbe, killingProbe, lacksPlatformDriver, neededCapabilities, otherArguments,
    patientDelay, probeDeadline, probeFailures, redundant, remoteEngine, rivals]
  pod.npus: [checkable, faults, missing, splits]
  pod.operand: [doing, initStep]
  pod.runtime: [cgroupsAgree, classUnsupported, deviceListAccepted, devicesOpened, heldByOtherFault,
    inspected, lacksSandbox, listsGpus, needsDriver,
    sandboxChanges, served, stoppedFromOutside,
    underHandler, vendorClass, vendorHandler]
  pod.scaleUp: [atMaximum, backingOff, minimum, objection, perhapsAtMaximum, perhapsWithoutDevice,
    pool, poolsKnown, poolsWithoutDevice, raisedMaximum, region, resource]
  pod.scaleUp.objection: [obstacle, taints]
  pod.scheduling: [cordonedNodes, impairedNodes, lastingObstacle, modelled, outdated, overdue,
    refusedByOtherRule, rejection, roomIsComing, unmarkedNodes, unmodelled, wayIn]
  pod.scheduling.contention: [deadlocked, fragmented]
  pod.scheduling.rejection: [holders, obstacle]
  pod.scheduling.wayIn: [node, patch, remaining, taints, title, uncordon]
  pod.trouble: [blamesDriver, ownFault, roomyMemory]
  pod.trouble.stack: [component, nodeUnreadable, relevantLogs, unlabelledNodes]

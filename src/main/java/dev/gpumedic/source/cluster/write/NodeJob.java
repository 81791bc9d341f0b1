package dev.gpumedic.source.cluster.write;

import java.util.List;

/**
 * One change to one host.
 *
 * @param service the systemd unit to restart, or empty
 */
public record NodeJob(String id, String node, List<HostFile> files, String service) {
  /** Where the host keeps its state, its log and the files as they were. */
  public String folder() {
    return "/var/lib/gpumedic/jobs/" + id;
  }

  /** Where it keeps one of its files as it was. */
  public String backupOf(HostFile file) {
    return folder() + "/file-" + (files.indexOf(file) + 1) + "/backup";
  }
}

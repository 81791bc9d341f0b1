package dev.gpumedic.facts.workload;

import dev.gpumedic.evidence.kube.Container;
import dev.gpumedic.evidence.kube.PodSpec;
import dev.gpumedic.support.Fact;
import dev.gpumedic.support.document.Quantity;
import java.util.Optional;

/** A volume, where a container mounts it. */
public record MountedVolume(
    @Fact("The volume's name") String name,
    @Fact("Where it is mounted, without a slash at the end") String path,
    @Fact("What holds its files") Backing backing,
    @Fact("An emptyDir's size limit") Optional<Quantity> sizeLimit,
    @Fact("The folder on the node, for a hostPath; otherwise empty") String hostPath) {

  /** {@code MEMORY} and {@code NODE_DISK} are the two sorts of emptyDir. */
  public enum Backing {
    MEMORY,
    NODE_DISK,
    HOST_PATH,
    CLAIM,
    OTHER
  }

  static MountedVolume of(Container.Mount mount, PodSpec.Volume volume) {
    return new MountedVolume(
        volume.name(),
        mount.mountPath().replaceFirst("(.)/+$", "$1"),
        backing(volume),
        volume.emptyDir().flatMap(PodSpec.EmptyDir::sizeLimit),
        volume.hostPath().path());
  }

  private static Backing backing(PodSpec.Volume volume) {
    if (volume.emptyDir().isPresent()) {
      return volume.emptyDir().get().medium().equals("Memory") ? Backing.MEMORY : Backing.NODE_DISK;
    } else if (volume.persistentVolumeClaim().isPresent() || volume.ephemeral().isPresent()) {
      return Backing.CLAIM;
    }
    return volume.hostPath().path().isEmpty() ? Backing.OTHER : Backing.HOST_PATH;
  }
}

package dev.gpumedic.evidence.declaration;

import dev.gpumedic.support.document.Key;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A {@code hostSoftware} document: what the host script searches a node for, where no fixed path
 * would find it. It lists these, and runs none. Names may have stars.
 *
 * @param daemons names of processes, also of those in a driver container
 * @param hostDaemons names of processes that count only outside any pod
 * @param programs searched in the host's PATH and in {@code programFolders}
 * @param libraries searched in the library folders of the host and of {@code libraryRoots}
 * @param modules file names under /lib/modules, without .ko
 * @param kernelLog a line of the kernel's log is kept if it has one of these words
 */
public record HostSoftware(
    @Key("hostSoftware") String name,
    List<String> daemons,
    List<String> hostDaemons,
    List<String> programs,
    List<String> programFolders,
    List<String> libraries,
    List<String> libraryRoots,
    List<String> modules,
    List<String> kernelLog) {
  public Optional<String> problem() {
    return Stream.of(daemons, hostDaemons, programs, libraries, modules, kernelLog)
        .flatMap(List::stream)
        .filter(word -> !word.matches("(?=.*\\w)[\\w*][\\w .:+*/-]*"))
        .findFirst()
        .map(word -> "\"" + word + "\" should be a plain name")
        .or(
            () ->
                HostFiles.problemOf(Stream.concat(programFolders.stream(), libraryRoots.stream())));
  }
}

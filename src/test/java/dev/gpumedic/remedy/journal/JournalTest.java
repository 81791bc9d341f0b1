package dev.gpumedic.remedy.journal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gpumedic.change.Risk;
import dev.gpumedic.cli.Cli;
import dev.gpumedic.remedy.apply.PendingRestore;
import dev.gpumedic.remedy.preview.UndoPlanner;
import dev.gpumedic.remedy.step.HostEdit;
import dev.gpumedic.source.cluster.pod.PodSettings;
import dev.gpumedic.source.cluster.write.HostFile;
import dev.gpumedic.support.document.Documents;
import dev.gpumedic.support.document.Tree;
import dev.gpumedic.support.text.Resources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JournalTest {
  private static final String FORMAT_1 = Resources.text("journal/format-1.json");

  @TempDir Path state;

  @Test
  void anEntryOfFormat1StillOpensWithItsBytes() {
    JournalEntry entry = JournalFormat.read(FORMAT_1);

    assertThat(entry.item().state()).isEqualTo(History.State.INTERRUPTED);
    assertThat(entry.item().canBeUndone()).isTrue();
    assertThat(entry.item().steps())
        .containsExactly(
            "Create runtimeclass/nvidia",
            "Cordon node/gpu-1",
            "On gpu-1, edit /etc/containerd/config.toml and /etc/containerd/conf.d/99-nvidia.toml, and restart containerd (begun)",
            "Recreate the pods of daemonset/kube-system/nvidia-device-plugin-daemonset on gpu-1 (not done)");
    List<HostFile> files = ((HostEdit) entry.steps().get(2).action()).job().files();
    assertThat(files.get(0).before()).contains("\ufeff# café\r\npassword = \"hunter2\"");
    assertThat(files.get(1).before()).isEmpty();
    assertThat(files.get(1).after()).contains("");
  }

  @Test
  void whatIsSavedIsReadBackAndOnlyByItsOwner() throws IOException {
    Journal journal = new Journal(state);
    JournalEntry entry = journal.save(JournalFormat.read(FORMAT_1));

    Path file = state.resolve("journal/" + entry.id() + ".json");
    assertThat(journal.read().entries()).containsExactly(entry);
    assertThat(Documents.read(Files.readString(file), Tree.class))
        .isEqualTo(Documents.read(FORMAT_1, Tree.class));
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
        .isEqualTo("rw-------");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file.getParent())))
        .isEqualTo("rwx------");
    assertThat(file.getParent().toFile().list()).hasSize(1);
  }

  @Test
  void anEntryKeepsHowItsPodsWereStarted() {
    String pods =
        "{\"pods\": {\"image\": \"mirror/busybox\", \"namespace\": \"ops\", \"pullSecret\": \"key\"},";
    JournalEntry entry =
        JournalFormat.read(FORMAT_1.replaceFirst("\\{", pods)).in(History.State.VERIFIED);

    assertThat(JournalFormat.read(JournalFormat.write(entry)).pods())
        .contains(
            new PodSettings(
                "mirror/busybox", "ops", Optional.of("key"), PodSettings.DEFAULT_LIMIT));
    assertThat(JournalFormat.read(FORMAT_1).pods()).isEmpty();
  }

  @Test
  void anUndoWithNoIdDoubtsAnEntryThatIsNotTheLatest() {
    JournalEntry earlier = JournalFormat.read(FORMAT_1).in(History.State.VERIFIED);
    JournalEntry restored =
        new JournalEntry(
            "later",
            earlier.time().plusSeconds(60),
            earlier.cluster(),
            Optional.empty(),
            "",
            "",
            "Restart",
            List.of(),
            Risk.NODE,
            History.State.RESTORED,
            earlier.writer(),
            List.of());
    Journal.Contents contents = new Journal.Contents(List.of(restored, earlier), List.of());
    Journal.Contents undone =
        new Journal.Contents(List.of(restored.in(History.State.UNDONE), earlier), List.of());

    assertThat(UndoPlanner.choose(contents, Optional.empty(), earlier.cluster()))
        .isEqualTo(earlier);
    assertThat(UndoPlanner.doubt(contents, earlier).orElseThrow())
        .contains("later", "gpumedic undo " + earlier.id());
    assertThat(UndoPlanner.doubt(undone, earlier)).isEmpty();
  }

  @Test
  void aSignalInMidChangeSaysWhatIsLeft() {
    JournalEntry entry = JournalFormat.read(FORMAT_1);
    JournalEntry planned =
        JournalFormat.read(FORMAT_1.replaceAll("\"(done|begun)\"", "\"planned\""));

    assertThat(entry.ifCutShort()).contains("restores its files", "gpumedic undo " + entry.id());
    assertThat(entry.in(History.State.APPLIED).ifCutShort()).doesNotContain("restores its files");
    assertThat(planned.ifCutShort()).isEqualTo("Interrupted before anything was changed.");
  }

  @Test
  void anInterruptedChangeToAHostIsPendingUntilItsEntryHasEnded() throws IOException {
    Journal journal = new Journal(state);
    JournalEntry entry = journal.save(JournalFormat.read(FORMAT_1));

    assertThat(PendingRestore.in(journal).get(0).warning()).contains("gpu-1", "within minutes");

    Files.setLastModifiedTime(
        state.resolve("journal/" + entry.id() + ".json"),
        FileTime.from(Instant.now().minusSeconds(3600)));
    assertThat(PendingRestore.in(journal).get(0).mayBeDue()).isFalse();

    journal.save(entry.in(History.State.IN_PROGRESS));
    assertThat(PendingRestore.in(journal)).as("its process is still at it").isEmpty();
    journal.save(entry.in(History.State.RESTORED));
    assertThat(PendingRestore.in(journal)).isEmpty();
  }

  @Test
  void anEntryOfARunningProcessIsInProgressAndNotToBeUndone() {
    History.Item item = JournalFormat.read(FORMAT_1).in(History.State.IN_PROGRESS).item();

    assertThat(item.state()).isEqualTo(History.State.IN_PROGRESS);
    assertThat(item.canBeUndone()).isFalse();
  }

  @Test
  void historyListsTheRestOfAJournalWithDamagedFilesAndShowsNoRawBytes() throws IOException {
    Path folder = Files.createDirectories(state.resolve("gpumedic/journal"));
    Files.writeString(folder.resolve("good.json"), FORMAT_1);
    Files.writeString(folder.resolve("cut.json"), FORMAT_1.substring(0, 300));
    Files.writeString(folder.resolve("empty.json"), "");
    Files.writeString(
        folder.resolve("later.json"), "{\"format\": 2, \"steps\": \"another shape\"}");

    Cli.Result result =
        new Cli(state).with("XDG_STATE_HOME", state.toString()).run("history", "-o", "json");

    assertThat(result.exit()).isEqualTo(2);
    assertThat(result.json().at("entries").items())
        .singleElement()
        .extracting(entry -> entry.at("state").text())
        .isEqualTo("interrupted");
    assertThat(result.err())
        .contains(
            "cut.json", "empty.json", "later.json: it has format 2, which needs a newer gpumedic");
    assertThat(result.out()).doesNotContain("hunter2");
  }

  @Test
  void aClusterIsKnownByItsIdentityAndOnlyFailingThatByItsAddress() {
    JournalEntry.Place place = new JournalEntry.Place("prod", "https://a", "uid-1");

    assertThat(place.is(new JournalEntry.Place("tunnel", "https://b", "uid-1"))).isTrue();
    assertThat(place.is(new JournalEntry.Place("prod", "https://a", "uid-2"))).isFalse();
    assertThat(place.is(new JournalEntry.Place("narrow", "https://a", "https://a"))).isTrue();
    assertThat(place.is(new JournalEntry.Place("narrow", "https://b", "https://b"))).isFalse();
  }
}

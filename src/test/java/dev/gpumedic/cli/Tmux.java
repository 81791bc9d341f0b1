package dev.gpumedic.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gpumedic.lab.Programs;
import dev.gpumedic.support.Background;
import dev.gpumedic.support.text.ShellWords;
import dev.gpumedic.support.text.TextFile;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The real program in a real terminal: a shell in a tmux server of the test's own. */
final class Tmux implements AutoCloseable {
  private static final String PROMPT = "ready$";
  private static final Duration PATIENCE = Duration.ofMinutes(2);

  private final Path home;
  private final Map<String, String> environment = new HashMap<>();

  Tmux(Path home, Map<String, String> more) throws IOException {
    this.home = home;
    Files.writeString(
            home.resolve("gpumedic"),
            "#!/bin/sh\necho $$ >"
                + home.resolve("pid")
                + "\nexec "
                + ShellWords.command(
                    List.of(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-XX:+UseSerialGC",
                        "-Dgpumedic.terminals=012",
                        "-cp",
                        classPath(),
                        Main.class.getName()))
                + " \"$@\"\n")
        .toFile()
        .setExecutable(true);
    environment.putAll(more);
    environment.putAll(
        Map.of(
            "HOME",
            home.toString(),
            "XDG_STATE_HOME",
            home.resolve("state").toString(),
            "XDG_CONFIG_HOME",
            home.resolve("config").toString(),
            "LC_ALL",
            "C.UTF-8",
            "SHELL",
            "/bin/sh",
            "PS1",
            PROMPT + " ",
            "PATH",
            home + ":" + more.getOrDefault("PATH", System.getenv("PATH"))));
    tmux(
        "-f",
        "/dev/null",
        "new-session",
        "-d",
        "-x",
        "100",
        "-y",
        "40",
        "-c",
        home.toString(),
        "env PS1='" + PROMPT + " ' sh");
    tmux("set", "-s", "set-clipboard", "on");
    sees(PROMPT);
  }

  static boolean isInstalled() {
    return Programs.run(Map.of(), "", List.of("sh", "-c", "command -v tmux")).exit() == 0;
  }

  /** Types a line, and Enter. */
  Tmux enter(String line) {
    tmux("send-keys", "-l", line);
    return press("Enter");
  }

  /** By tmux's names for keys. */
  Tmux press(String... keys) {
    tmux(Stream.concat(Stream.of("send-keys"), Stream.of(keys)).toArray(String[]::new));
    return this;
  }

  Tmux paste(String text) throws IOException {
    tmux("load-buffer", Files.writeString(home.resolve("pasted"), text).toString());
    tmux("paste-buffer", "-p");
    return this;
  }

  Tmux sees(String words) {
    Instant deadline = Instant.now().plus(PATIENCE);
    while (!text().contains(words)) {
      assertThat(Instant.now()).as("waiting for %s in\n%s", words, text()).isBefore(deadline);
      Background.pause(Duration.ofMillis(200));
    }
    return this;
  }

  String text() {
    return tmux("capture-pane", "-p", "-J");
  }

  /** Asks the program to end, as kill does. */
  void terminate() {
    ProcessHandle.of(Long.parseLong(TextFile.read(home.resolve("pid")).strip()))
        .orElseThrow()
        .destroy();
  }

  String tmux(String... arguments) {
    return Programs.output(
        environment,
        "",
        Stream.concat(
                Stream.of("tmux", "-u", "-S", home.resolve("tmux").toString()),
                Stream.of(arguments))
            .toList());
  }

  @Override
  public void close() {
    tmux("kill-server");
  }

  /** Under a launcher with a class loader of its own, the property lacks the program. */
  private static String classPath() {
    return Main.class.getClassLoader() instanceof URLClassLoader loader
        ? Stream.concat(
                Stream.of(loader.getURLs()).map(URL::getPath),
                Stream.of(System.getProperty("java.class.path")))
            .collect(Collectors.joining(":"))
        : System.getProperty("java.class.path");
  }
}

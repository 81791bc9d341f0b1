package dev.gpumedic.view.dialogue;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gpumedic.view.text.AnsiStyle;
import dev.gpumedic.view.text.TerminalText;
import java.io.BufferedReader;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.util.Collection;
import java.util.Iterator;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A dialogue whose answers come from a pipe or a file. Each is printed after its question. */
public final class StreamDialogue implements Dialogue {
  private final Iterator<String> lines;
  private final PrintStream out;

  public StreamDialogue(InputStream in, PrintStream out) {
    this.lines = new BufferedReader(new InputStreamReader(in, UTF_8)).lines().iterator();
    this.out = out;
  }

  @Override
  public AnsiStyle paint() {
    return AnsiStyle.NONE;
  }

  @Override
  public void say(String line) {
    out.println(line);
  }

  @Override
  public Optional<String> ask(String prompt, Collection<String> completions) {
    out.print(TerminalText.line(prompt) + " > ");
    Optional<String> answer = next().map(String::strip);
    say(TerminalText.line(answer.orElse("")));
    return answer;
  }

  @Override
  public Optional<String> paste(String prompt, Predicate<String> whole) {
    Optional<String> first = next();
    boolean alone = first.map(whole::test).orElse(true);
    say(TerminalText.line(prompt + " > " + (alone ? first.orElse("") : "(pasted)")));
    return alone
        ? first
        : Optional.of(
            Stream.concat(Stream.of(first), Stream.generate(this::next))
                .takeWhile(line -> !line.orElse(".").strip().equals("."))
                .map(line -> line.orElseThrow() + "\n")
                .collect(Collectors.joining()));
  }

  @Override
  public void close() {
    out.flush();
  }

  private Optional<String> next() {
    return lines.hasNext() ? Optional.of(lines.next()) : Optional.empty();
  }
}

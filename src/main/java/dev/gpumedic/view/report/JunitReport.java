package dev.gpumedic.view.report;

import dev.gpumedic.diagnosis.Diagnosis;
import dev.gpumedic.diagnosis.FailOnPolicy;
import dev.gpumedic.diagnosis.Finding;
import dev.gpumedic.support.Words;
import dev.gpumedic.view.text.TerminalText;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/**
 * The report for a CI system: a test case for each finding, and for each thing that was not
 * checked.
 */
public final class JunitReport {
  private enum Result {
    PASSED,
    FAILURE,
    ERROR,
    SKIPPED
  }

  private record Case(String group, String name, Result result, String message, String details) {}

  private JunitReport() {}

  public static String of(Diagnosis diagnosis, FailOnPolicy gate) {
    List<Case> cases = new ArrayList<>();
    diagnosis.findings().forEach(finding -> cases.add(of(finding, gate)));
    diagnosis
        .unchecked()
        .forEach(
            each ->
                cases.add(
                    new Case(
                        "unchecked",
                        each.what(),
                        each.failed() ? Result.ERROR : Result.SKIPPED,
                        each.why(),
                        "")));
    if (!gate.fails(diagnosis) && !diagnosis.isIncomplete()) {
      cases.add(new Case("gpumedic", "diagnosis", Result.PASSED, "", ""));
    }
    StringWriter text = new StringWriter();
    try {
      write(
          Phrases.origin(diagnosis),
          cases,
          XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text));
    } catch (XMLStreamException exception) {
      throw new IllegalStateException(exception);
    }
    return text + "\n";
  }

  private static Case of(Finding finding, FailOnPolicy gate) {
    String details =
        Stream.of(
                finding.evidence().stream().map(quote -> quote.source() + ": " + quote.text()),
                finding.affected().stream().map(ref -> "Affects " + ref),
                finding.fixes().stream()
                    .flatMap(
                        fix ->
                            Stream.concat(
                                Stream.of("Fix: " + fix.title()), fix.commands().stream())))
            .flatMap(Function.identity())
            .collect(Collectors.joining("\n"));
    return new Case(
        finding.id(),
        finding.id() + " on " + Phrases.refs(finding.subjects()),
        gate.fails(finding) ? Result.FAILURE : Result.SKIPPED,
        finding.summary(),
        details);
  }

  private static void write(String name, List<Case> cases, XMLStreamWriter xml)
      throws XMLStreamException {
    xml.writeStartDocument("UTF-8", "1.0");
    xml.writeCharacters("\n");
    xml.writeStartElement("testsuite");
    xml.writeAttribute("name", legal("gpumedic: " + name));
    xml.writeAttribute("tests", Integer.toString(cases.size()));
    xml.writeAttribute("failures", count(cases, Result.FAILURE));
    xml.writeAttribute("errors", count(cases, Result.ERROR));
    xml.writeAttribute("skipped", count(cases, Result.SKIPPED));
    for (Case each : cases) {
      xml.writeCharacters("\n  ");
      xml.writeStartElement("testcase");
      xml.writeAttribute("classname", legal(each.group()));
      xml.writeAttribute("name", legal(each.name()));
      if (each.result() != Result.PASSED) {
        xml.writeStartElement(Words.of(each.result()));
        xml.writeAttribute("message", legal(each.message()));
        xml.writeCharacters(legal(each.details()));
        xml.writeEndElement();
      }
      xml.writeEndElement();
    }
    xml.writeCharacters("\n");
    xml.writeEndDocument();
    xml.close();
  }

  private static String count(List<Case> cases, Result result) {
    return Long.toString(cases.stream().filter(each -> each.result() == result).count());
  }

  /** XML has no way to write these, even escaped. */
  private static String legal(String text) {
    return TerminalText.text(text).replaceAll("[\\x{FFFE}\\x{FFFF}\\p{Cs}]", "?");
  }
}

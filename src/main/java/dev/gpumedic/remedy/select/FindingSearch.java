package dev.gpumedic.remedy.select;

/** What came of looking for the finding that a user asked to fix. */
public sealed interface FindingSearch permits FixChoice, NoFinding {}

package dev.laneway.core;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.laneway.core.store.Epoch;
import dev.laneway.core.store.Store;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.laneway.core", "dev.laneway.sdk");

    @Test
    void packagesHaveNoCycles() {
        slices().matching("dev.laneway.(**)").should().beFreeOfCycles().check(CLASSES);
    }

    @Test
    void theSdkNeedsFourSmallLibrariesAndNothingOfTheEngine() {
        classes()
                .that()
                .resideInAPackage("dev.laneway.sdk..")
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage(
                        "dev.laneway.sdk..",
                        "java..",
                        "javax.net.ssl..",
                        "org.slf4j..",
                        "com.typesafe.config..",
                        "jakarta.inject..",
                        "org.jspecify..")
                .check(CLASSES);
    }

    @Test
    void theStateMachineHasNoClockThreadOrStore() {
        noClasses()
                .that()
                .resideInAPackage("dev.laneway.core.internal.queue..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(
                        "java.util.concurrent..",
                        "java.nio.file..",
                        "org.slf4j..",
                        "..core.time..",
                        "..core.internal.time..",
                        "..core.internal.commit..",
                        "..core.internal.plugin..",
                        "..core.internal.lane..")
                .orShould()
                .dependOnClassesThat()
                .belongToAnyOf(Store.class, Thread.class, System.class, Clock.class, UUID.class)
                .check(CLASSES);
    }

    @Test
    void onlyTheCommitLoopCommits() {
        noClasses()
                .that()
                .haveNameNotMatching(".*\\.(FencedWriter|UnitNumbers)")
                .should()
                .callMethod(Store.class, "commit", Epoch.class, long.class, List.class)
                .check(CLASSES);
        // Or a change of the signature would leave a rule that nothing can break.
        classes()
                .that()
                .haveSimpleName("FencedWriter")
                .should()
                .callMethod(Store.class, "commit", Epoch.class, long.class, List.class)
                .check(CLASSES);
    }

    @Test
    void theApiShowsNoInternalType() {
        List<JavaClass> api = CLASSES.stream()
                .filter(type -> !isInternal(type) && type.getModifiers().contains(JavaModifier.PUBLIC))
                .toList();
        List<String> leaks = new ArrayList<>();
        for (JavaClass type : api) {
            Stream.concat(type.getRawInterfaces().stream(), type.getRawSuperclass().stream())
                    .filter(ArchitectureTest::isInternal)
                    .forEach(parent -> leaks.add(type.getName()));
            type.getMembers().stream()
                    .filter(member -> member.getModifiers().contains(JavaModifier.PUBLIC))
                    .filter(member -> member.getAllInvolvedRawTypes().stream().anyMatch(ArchitectureTest::isInternal))
                    .forEach(member -> leaks.add(member.getFullName()));
        }
        assertThat(api).isNotEmpty();
        assertThat(leaks).isEmpty();
    }

    private static boolean isInternal(JavaClass type) {
        return type.getPackageName().startsWith("dev.laneway.core.internal");
    }

    @Test
    void theCoreNamesNoChannelOrRuntime() throws IOException {
        Pattern names = Pattern.compile("(?i)\\b(telegram|discord|codex|acp|webchat|openai|anthropic|llm)\\b");
        try (Stream<Path> files = Files.walk(Path.of("src/main"))) {
            List<Path> sources = files.filter(Files::isRegularFile).toList();
            assertThat(sources)
                    .isNotEmpty()
                    .allSatisfy(file -> assertThat(
                                    names.matcher(Files.readString(file)).find())
                            .as("%s names a plugin", file)
                            .isFalse());
        }
    }
}

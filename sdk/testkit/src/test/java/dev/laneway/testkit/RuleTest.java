package dev.laneway.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.platform.commons.support.ReflectionSupport;

class RuleTest {
    private static final Path API_SOURCES = Path.of("../api/src/main/java");
    private static final Pattern RULE = Pattern.compile("<li><b>([A-Z]+-\\d+)</b> (.*?) (?=<li>|</ul>)");

    @Test
    void theQuotedRulesAreThoseOfTheJavadoc() throws IOException {
        List<String> documented = new ArrayList<>();
        try (Stream<Path> files = Files.walk(API_SOURCES)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                RULE.matcher(Files.readString(file).replaceAll("\\s*\\R\\s*\\*\\s*", " "))
                        .results()
                        .forEach(rule -> documented.add(rule.group(1) + " " + withoutTags(rule.group(2))));
            }
        }
        assertThat(Stream.of(Rule.values()).map(Rule::quote)).containsExactlyInAnyOrderElementsOf(documented);
    }

    @Test
    void eachRuleHasOneTestThatBearsItsNumber() throws Exception {
        URI kit = Rule.class.getProtectionDomain().getCodeSource().getLocation().toURI();
        Stream<Rule> tested = ReflectionSupport.streamAllClassesInClasspathRoot(
                        kit, type -> true, name -> name.endsWith("Contract"))
                .flatMap(suite -> Stream.of(suite.getDeclaredMethods()))
                .filter(method -> method.isAnnotationPresent(Test.class))
                .map(Breaches::ruleOf);
        assertThat(tested).containsExactlyInAnyOrder(Rule.values());
    }

    private static String withoutTags(String javadoc) {
        return javadoc.replaceAll("\\{@\\w+ #?(.*?)}", "$1").replace('#', '.');
    }
}

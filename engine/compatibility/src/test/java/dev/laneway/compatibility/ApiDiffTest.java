package dev.laneway.compatibility;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ApiDiffTest {
    @TempDir
    Path directory;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            class A { public void m() {} }  | class A {}                                | METHOD_REMOVED
            class A { protected void m() {} } | class A { protected void m() throws Exception {} } | METHOD_NOW_THROWS_CHECKED_EXCEPTION
            interface A {}                  | interface A { void m(); }                 | METHOD_ADDED_TO_INTERFACE
            abstract class A {}             | abstract class A { protected abstract void m(); } | METHOD_ABSTRACT_ADDED_TO_CLASS
            interface A { record B() {} }   | interface A {}                            | CLASS_REMOVED
            record A(int x) {}              | record A(int x, int y) {}                 | CONSTRUCTOR_REMOVED
            record A(int x, int y) {}       | record A(int y, int x) {}                 | COMPONENTS_MOVED
            enum A { X }                    | enum A { X, Y }                           | CASES_CHANGED
            sealed interface A { record X() implements A {} } | sealed interface A { record X() implements A {} record Y() implements A {} } | CASES_CHANGED
            """)
    void aBreakIsFound(String before, String after, String what) throws Exception {
        assertThat(diff(before, after)).extracting(ApiDiff.Change::what).contains(what);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            interface A {}     | interface A { default void m() {} interface B { void n(); } }
            final class A {}   | final class A { public void m() {} }
            record A(int x) {} | record A(int x, int y) { public A(int x) { this(x, 0); } }
            """)
    void growthIsNoBreak(String before, String after) throws Exception {
        assertThat(diff(before, after)).isEmpty();
    }

    private List<ApiDiff.Change> diff(String before, String after) throws Exception {
        Path newer = jar("after", after);
        try (JarFirstLoader loader = new JarFirstLoader(newer)) {
            return ApiDiff.between(jar("before", before), newer, loader);
        }
    }

    private Path jar(String name, String type) throws IOException {
        Path source = Files.writeString(directory.resolve("A.java"), "package sample; public " + type);
        Jars.compile(source, "", directory.resolve(name));
        return Jars.pack(directory.resolve(name));
    }
}

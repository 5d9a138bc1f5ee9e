<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.laneway</groupId>
    <artifactId>laneway-engine</artifactId>
    <version>1.0.0-SNAPSHOT</version>
  </parent>

  <artifactId>laneway-benchmarks</artifactId>
  <name>Laneway benchmarks</name>
  <description>Measures the engine against its targets. The script "run" builds and starts it.</description>

  <properties>
    <maven.install.skip>true</maven.install.skip>
    <!-- A bare name is looked up in the toolchain. -->
    <measure.java>java</measure.java>
    <measurements/>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.laneway</groupId>
      <artifactId>laneway-store</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.laneway</groupId>
      <artifactId>laneway-postgres</artifactId>
    </dependency>
    <dependency>
      <!-- Starts a server. -->
      <groupId>dev.laneway</groupId>
      <artifactId>laneway-postgres</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
    </dependency>
    <dependency>
      <groupId>io.javalin</groupId>
      <artifactId>javalin</artifactId>
    </dependency>
    <dependency>
      <groupId>ch.qos.logback</groupId>
      <artifactId>logback-classic</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <!-- Loaded from its jar as a plugin, so it stays off the class path. -->
      <groupId>dev.laneway</groupId>
      <artifactId>laneway-plugin-llm</artifactId>
      <version>${project.version}</version>
      <scope>provided</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
  </dependencies>

  <profiles>
    <profile>
      <id>no-toolchain</id>
      <activation>
        <jdk>[21,)</jdk>
      </activation>
      <properties>
        <measure.java>${java.home}/bin/java</measure.java>
      </properties>
    </profile>

    <profile>
      <id>compare</id>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-dependency-plugin</artifactId>
            <executions>
              <execution>
                <phase>package</phase>
                <goals>
                  <goal>copy-dependencies</goal>
                </goals>
                <configuration>
                  <includeScope>runtime</includeScope>
                  <outputDirectory>${project.build.directory}/lib</outputDirectory>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
    <profile>
      <id>measure</id>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-dependency-plugin</artifactId>
            <executions>
              <execution>
                <phase>package</phase>
                <goals>
                  <goal>copy-dependencies</goal>
                </goals>
                <configuration>
                  <includeArtifactIds>laneway-plugin-llm</includeArtifactIds>
                  <outputDirectory>${project.build.directory}/plugins</outputDirectory>
                  <stripVersion>true</stripVersion>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>exec-maven-plugin</artifactId>
            <executions>
              <execution>
                <phase>package</phase>
                <goals>
                  <goal>exec</goal>
                </goals>
                <configuration>
                  <executable>${measure.java}</executable>
                  <workingDirectory>${project.build.directory}</workingDirectory>
                  <commandlineArgs>-cp %classpath dev.laneway.benchmarks.Main ${measurements}</commandlineArgs>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>

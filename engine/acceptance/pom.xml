<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.laneway</groupId>
    <artifactId>laneway-engine</artifactId>
    <version>1.0.0-SNAPSHOT</version>
  </parent>

  <artifactId>laneway-acceptance</artifactId>
  <name>Laneway acceptance tests</name>
  <description>Tests of the built distribution, from outside. The slower ones run in the profile e2e.</description>

  <properties>
    <excludedGroups>e2e</excludedGroups>
    <acceptance.excluded>**/authors/**</acceptance.excluded>
    <maven.install.skip>true</maven.install.skip>
  </properties>

  <dependencies>
    <dependency>
      <!-- Also puts this module after the distribution in the build. -->
      <groupId>dev.laneway</groupId>
      <artifactId>laneway-gateway</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.laneway</groupId>
      <artifactId>laneway-testkit</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.java-websocket</groupId>
      <artifactId>Java-WebSocket</artifactId>
      <version>1.6.0</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <!-- For a plugin that knows nothing of the SDK's network settings. -->
      <groupId>com.squareup.okhttp3</groupId>
      <artifactId>okhttp-jvm</artifactId>
      <version>5.4.0</version>
      <scope>test</scope>
    </dependency>

    <!-- The plugins' fakes, without the plugins' libraries. -->
    <dependency>
      <groupId>dev.laneway</groupId>
      <artifactId>laneway-plugin-llm</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>dev.laneway</groupId>
      <artifactId>laneway-plugin-codex</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>dev.laneway</groupId>
      <artifactId>laneway-plugin-telegram</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>dev.laneway</groupId>
      <artifactId>laneway-plugin-discord</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <skipIfEmpty>true</skipIfEmpty>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <excludes>
            <exclude>${acceptance.excluded}</exclude>
          </excludes>
          <systemPropertyVariables>
            <laneway.version>${project.version}</laneway.version>
            <laneway.checkout>${project.basedir}/../..</laneway.checkout>
            <laneway.distribution>${project.basedir}/../gateway/target/laneway-${project.version}.tar.gz</laneway.distribution>
            <maven.home>${maven.home}</maven.home>
            <maven.repository>${settings.localRepository}</maven.repository>
          </systemPropertyVariables>
        </configuration>
        <executions>
          <execution>
            <!-- Later than usual, since the distribution is built in the phase package. -->
            <id>default-test</id>
            <phase>integration-test</phase>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <!-- Also needs prlimit, tinyproxy, nss_wrapper, and the real agents and servers that .ci/run installs. -->
      <id>e2e</id>
      <properties>
        <excludedGroups/>
        <acceptance.excluded>nothing</acceptance.excluded>
      </properties>
    </profile>
  </profiles>
</project>

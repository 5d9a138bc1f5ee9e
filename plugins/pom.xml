<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.laneway</groupId>
    <artifactId>laneway</artifactId>
    <version>1.0.0-SNAPSHOT</version>
  </parent>

  <artifactId>laneway-plugins</artifactId>
  <packaging>pom</packaging>
  <name>Laneway plugins</name>
  <description>The bundled plugins: one self-contained jar each, built on the SDK alone.</description>

  <modules>
    <module>llm</module>
    <module>demo</module>
    <module>codex</module>
    <module>acp</module>
    <module>telegram</module>
    <module>discord</module>
    <module>whatsapp</module>
    <module>slack</module>
    <module>http</module>
    <module>signal</module>
    <module>imessage</module>
  </modules>

  <dependencies>
    <dependency>
      <groupId>dev.laneway</groupId>
      <artifactId>laneway-api</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-api</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.jspecify</groupId>
      <artifactId>jspecify</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>dev.laneway</groupId>
      <artifactId>laneway-testkit</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>ch.qos.logback</groupId>
      <artifactId>logback-classic</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.laneway</groupId>
      <artifactId>laneway-api</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <pluginManagement>
      <plugins>
        <plugin>
          <artifactId>maven-jar-plugin</artifactId>
          <configuration>
            <!-- Shading replaces this jar, so a second build must not mistake it for the plain one. -->
            <forceCreation>true</forceCreation>
            <archive>
              <manifestEntries>
                <Plugin-Id>${plugin.id}</Plugin-Id>
                <Plugin-Version>${project.version}</Plugin-Version>
                <Plugin-Requires>&gt;=1.0.0 &amp; &lt;2.0.0</Plugin-Requires>
                <Plugin-Description>${project.description}</Plugin-Description>
              </manifestEntries>
            </archive>
          </configuration>
          <executions>
            <execution>
              <!-- The fakes, and the ways to the real programs, for tests of a whole gateway. -->
              <id>fakes</id>
              <goals>
                <goal>test-jar</goal>
              </goals>
              <configuration>
                <!-- Built even when tests are skipped, and then empty, so that modules which name it still resolve. -->
                <skip>false</skip>
                <!-- Without the manifest of a plugin, which it is not. -->
                <archive combine.self="override"/>
                <includes>
                  <include>**/fake/**</include>
                  <include>**/fixture/**</include>
                  <include>**/real/**</include>
                </includes>
              </configuration>
            </execution>
          </executions>
        </plugin>
        <plugin>
          <artifactId>maven-shade-plugin</artifactId>
          <executions>
            <execution>
              <goals>
                <goal>shade</goal>
              </goals>
              <configuration>
                <createDependencyReducedPom>false</createDependencyReducedPom>
                <transformers>
                  <transformer implementation="org.apache.maven.plugins.shade.resource.ServicesResourceTransformer"/>
                  <transformer implementation="org.apache.maven.plugins.shade.resource.AppendingTransformer">
                    <resource>reference.conf</resource>
                  </transformer>
                </transformers>
                <filters>
                  <filter>
                    <artifact>*:*</artifact>
                    <excludes>
                      <exclude>**/module-info.class</exclude>
                      <exclude>META-INF/*.SF</exclude>
                      <exclude>META-INF/*.DSA</exclude>
                      <exclude>META-INF/*.RSA</exclude>
                    </excludes>
                  </filter>
                </filters>
              </configuration>
            </execution>
          </executions>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>
</project>

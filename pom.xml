<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <groupId>org.eigenscript</groupId>
  <artifactId>eigenscript</artifactId>
  <version>0.1.0-SNAPSHOT</version>
  <name>EigenScript</name>
  <description>EigenScript on a bytecode VM with its own heap, cycle collector and native JIT</description>

  <properties>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <!-- Not maven.compiler.release, which forbids exporting a package of java.base. -->
    <maven.compiler.source>25</maven.compiler.source>
    <maven.compiler.target>25</maven.compiler.target>
    <build.root>${project.basedir}/target</build.root>
    <internal.export>java.base/jdk.internal.misc</internal.export>
    <processor.files>org/eigenscript/processor/**</processor.files>
    <errorprone.plugin>-Xplugin:ErrorProne -XepDisableWarningsInGeneratedCode</errorprone.plugin>
    <nullaway.checks>-Xep:NullAway:ERROR -XepOpt:NullAway:AnnotatedPackages=org.eigenscript</nullaway.checks>
    <mockito.version>5.24.0</mockito.version>
  </properties>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>org.junit</groupId>
        <artifactId>junit-bom</artifactId>
        <version>5.14.5</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <!-- Annotations only, so the jar runs with nothing else on its class path. -->
    <dependency>
      <groupId>org.jspecify</groupId>
      <artifactId>jspecify</artifactId>
      <version>1.0.0</version>
      <scope>provided</scope>
    </dependency>
    <!-- Unpacked into the jar, so THIRD_PARTY.md lists it. -->
    <dependency>
      <groupId>com.google.re2j</groupId>
      <artifactId>re2j</artifactId>
      <version>1.8</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.mockito</groupId>
      <artifactId>mockito-core</artifactId>
      <version>${mockito.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>net.jqwik</groupId>
      <artifactId>jqwik</artifactId>
      <version>1.9.3</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <version>1.5.1</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <directory>${build.root}</directory>
    <finalName>eigenscript</finalName>
    <plugins>
      <plugin>
        <artifactId>maven-clean-plugin</artifactId>
        <version>3.4.1</version>
      </plugin>
      <plugin>
        <artifactId>maven-resources-plugin</artifactId>
        <version>3.3.1</version>
      </plugin>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <version>3.8.1</version>
        <executions>
          <execution>
            <id>bundle-libraries</id>
            <phase>generate-resources</phase>
            <goals>
              <goal>unpack-dependencies</goal>
            </goals>
            <configuration>
              <includeArtifactIds>re2j</includeArtifactIds>
              <excludes>META-INF/MANIFEST.MF</excludes>
              <outputDirectory>${project.build.outputDirectory}</outputDirectory>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.14.1</version>
        <configuration>
          <proc>none</proc>
          <compilerArgs>
            <arg>--add-exports=${internal.export}=ALL-UNNAMED</arg>
            <!-- Linking an invokedynamic concatenation costs start-up time at every site. -->
            <arg>-XDstringConcat=inline</arg>
          </compilerArgs>
        </configuration>
        <executions>
          <!-- The annotation processor comes first; the main compilation finds it on the class path. -->
          <execution>
            <id>compile-processor</id>
            <phase>process-resources</phase>
            <goals>
              <goal>compile</goal>
            </goals>
            <configuration>
              <includes>
                <include>${processor.files}/*.java</include>
              </includes>
            </configuration>
          </execution>
          <execution>
            <id>default-compile</id>
            <configuration>
              <proc>full</proc>
              <annotationProcessors>
                <annotationProcessor>org.eigenscript.processor.BuiltinProcessor</annotationProcessor>
              </annotationProcessors>
              <excludes>
                <exclude>${processor.files}</exclude>
              </excludes>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <version>3.5.4</version>
        <configuration>
          <argLine>
            --add-exports=${internal.export}=ALL-UNNAMED --enable-native-access=ALL-UNNAMED -Xshare:off
            "-javaagent:${settings.localRepository}/org/mockito/mockito-core/${mockito.version}/mockito-core-${mockito.version}.jar"
          </argLine>
          <environmentVariables>
            <!-- The JVM takes the encoding of file names from the locale. -->
            <LC_ALL>C.UTF-8</LC_ALL>
          </environmentVariables>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <version>3.4.2</version>
        <configuration>
          <excludes>
            <exclude>${processor.files}</exclude>
          </excludes>
          <archive>
            <!-- Stored entries load without an inflater. -->
            <compress>false</compress>
            <addMavenDescriptor>false</addMavenDescriptor>
            <manifest>
              <mainClass>org.eigenscript.cli.Main</mainClass>
              <addDefaultImplementationEntries>true</addDefaultImplementationEntries>
            </manifest>
            <manifestEntries>
              <Add-Exports>${internal.export}</Add-Exports>
              <Enable-Native-Access>ALL-UNNAMED</Enable-Native-Access>
            </manifestEntries>
          </archive>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- -Dquick leaves out the lint. It builds in its own folder, so that its classes never pass for linted ones. -->
    <profile>
      <id>quick</id>
      <activation>
        <property>
          <name>quick</name>
        </property>
      </activation>
      <properties>
        <build.root>${project.basedir}/target/quick</build.root>
      </properties>
    </profile>

    <profile>
      <id>lint</id>
      <activation>
        <property>
          <name>!quick</name>
        </property>
      </activation>
      <!-- annotationProcessorPaths cannot name our own processor, so the path is assembled from these. -->
      <dependencies>
        <dependency>
          <groupId>com.google.errorprone</groupId>
          <artifactId>error_prone_core</artifactId>
          <version>2.53.0</version>
          <scope>provided</scope>
        </dependency>
        <dependency>
          <groupId>com.uber.nullaway</groupId>
          <artifactId>nullaway</artifactId>
          <version>0.14.4</version>
          <scope>provided</scope>
        </dependency>
      </dependencies>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-dependency-plugin</artifactId>
            <executions>
              <execution>
                <phase>initialize</phase>
                <goals>
                  <goal>build-classpath</goal>
                </goals>
                <configuration>
                  <includeScope>compile</includeScope>
                  <outputProperty>lint.path</outputProperty>
                  <outputFile>${project.build.directory}/lint-path.txt</outputFile>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-compiler-plugin</artifactId>
            <configuration>
              <failOnWarning>true</failOnWarning>
              <compilerArgs combine.children="append">
                <arg>-Xlint:all,-processing,-restricted,-serial,-classfile,-path</arg>
                <arg>--processor-path=${project.build.outputDirectory}${path.separator}${lint.path}</arg>
                <arg>-XDcompilePolicy=simple</arg>
                <arg>--should-stop=ifError=FLOW</arg>
              </compilerArgs>
            </configuration>
            <executions>
              <execution>
                <id>compile-processor</id>
                <configuration>
                  <compilerArgs combine.children="append">
                    <arg>${errorprone.plugin} ${nullaway.checks}</arg>
                  </compilerArgs>
                </configuration>
              </execution>
              <execution>
                <id>default-compile</id>
                <configuration>
                  <compilerArgs combine.children="append">
                    <arg>${errorprone.plugin} ${nullaway.checks}</arg>
                  </compilerArgs>
                </configuration>
              </execution>
              <execution>
                <id>default-testCompile</id>
                <configuration>
                  <compilerArgs combine.children="append">
                    <arg>${errorprone.plugin} -Xep:NullAway:OFF</arg>
                  </compilerArgs>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <groupId>com.diffplug.spotless</groupId>
            <artifactId>spotless-maven-plugin</artifactId>
            <version>3.11.0</version>
            <configuration>
              <java>
                <palantirJavaFormat>
                  <version>2.103.0</version>
                </palantirJavaFormat>
              </java>
            </configuration>
            <executions>
              <execution>
                <goals>
                  <goal>check</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>

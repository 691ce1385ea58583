# Writes carom.1 from the command's own help: cmake -Dcarom=PROGRAM -Dversion=VERSION -P man_page.cmake

function(read_help result)
  execute_process(COMMAND ${carom} ${ARGN} --help OUTPUT_VARIABLE text RESULT_VARIABLE failed)
  if(failed)
    message(FATAL_ERROR "${carom} ${ARGN} --help failed")
  endif()
  set(${result} "${text}" PARENT_SCOPE)
endfunction()

function(command_section result name)
  read_help(text ${name})
  string(REPLACE "-" "\\-" text "${text}")
  string(REGEX REPLACE "^([^\n]*)\n\nUsage: ([^\n]*)\n" ".SS \\2\n\\1\n" text "${text}")
  string(REGEX REPLACE "\n\nOptions:" "" text "${text}")
  string(REGEX REPLACE "\n  (\\\\-[^ \n]*( [^ \n]+)?)  +" "\n.TP\n.B \\1\n" text "${text}")
  string(REPLACE "\n\nExamples:\n" "\n.PP\n.EX\n" text "${text}")
  set(${result} "${text}.EE\n" PARENT_SCOPE)
endfunction()

read_help(overview)
string(REGEX MATCH "\nCommands:(\n  [^\n]*)*" listing "${overview}")
string(REGEX MATCHALL "\n  [a-z]+" names "${listing}")
set(sections "")
foreach(name IN LISTS names)
  string(STRIP "${name}" name)
  command_section(section ${name})
  string(APPEND sections "${section}")
endforeach()

file(WRITE carom.1 ".TH CAROM 1 \"\" \"carom ${version}\"
.SH NAME
carom \\- 2D game physics with exact bounces
.SH SYNOPSIS
.B carom
.IR COMMAND \" [\" OPTION ...]
.br
.B carom \\-\\-help
|
.B \\-\\-version
.SH DESCRIPTION
A scene is a JSON file that describes bodies, their shapes and materials, and what acts on them.
A
.I SCENE
of \\- is standard input.
.SH COMMANDS
${sections}.SH EXIT STATUS
.TP
.B 0
Done.
.TP
.B 1
Memory ran out, or something could not be written.
.TP
.B 2
The arguments or the file were refused.
.SH FILES
These lie under the prefix that Carom was installed to, such as /usr.
.TP
.I share/doc/carom/docs/
The manual; scenes.md lists every key of a scene.
.TP
.I share/carom/scenes/
Scenes to start from.
.TP
.I share/carom/scene.schema.json
The scene format, for editors.
")

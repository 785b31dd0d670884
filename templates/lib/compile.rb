# rubocop:disable all
# Checks the syntax of every file given, where ruby -c would check only the first.
ARGV.each { |file| RubyVM::InstructionSequence.compile_file(file) }
# rubocop:enable all

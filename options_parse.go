package oclcc

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// MaxResponseFiles bounds the @files that one command line may read, and so
// ends one that names itself.
const MaxResponseFiles = 200

// Flag describes a command-line option.
type Flag struct {
	// Name is the option with its dashes. A final * stands for a value that is
	// joined to the name and may be empty, as in "-W*".
	Name string
	// Value names the option's value in help, and is empty if it has none. A
	// value follows as the next argument, or in the same one: directly after a
	// name of up to three characters, and after "=" otherwise.
	Value string
	// Help is empty for an option that help leaves out.
	Help string
	// Set, if not nil, is called with the value at each use.
	Set func(value string) error
}

// Flags describes the options that [Options.ParseArgs] knows by itself.
func Flags() []Flag {
	flags := make([]Flag, len(options))
	for i, o := range &options {
		flags[i] = Flag{Name: o.name, Value: o.value, Help: o.help}
	}
	return flags
}

// ParseOptions reads an option string, as clBuildProgram takes. It reads no
// files, so it refuses @FILE and --device.
func ParseOptions(s string) (Options, error) {
	var o Options
	args, err := SplitOptions(s)
	if err != nil {
		return o, err
	}
	operands, err := o.ParseArgs(args, nil)
	if err == nil && len(operands) > 0 {
		err = fmt.Errorf("'%s' is not an option", operands[0])
	}
	return o, err
}

// ParseArgs applies the options in args to o, checks the result, and returns
// the other arguments. Options and operands can come in any order, and all
// after "--" are operands. An argument @FILE stands for those in FILE, which
// like --device's is read from fsys. A command adds its own options as extra.
func (o *Options) ParseArgs(args []string, fsys fs.FS, extra ...Flag) (operands []string, err error) {
	p := argParser{Options: o, fsys: fsys, extra: extra}
	if args, err = p.expandResponseFiles(args); err != nil {
		return nil, err
	}
	for len(args) > 0 {
		arg := args[0]
		args = args[1:]
		switch {
		case arg == "--":
			operands, args = append(operands, args...), nil
		case len(arg) < 2 || arg[0] != '-':
			operands = append(operands, arg)
		default:
			if args, err = p.apply(arg, args); err != nil {
				return nil, err
			}
		}
	}
	_, err = o.Target()
	return operands, err
}

type argParser struct {
	*Options
	fsys          fs.FS
	extra         []Flag
	responseFiles int
}

func (p *argParser) expandResponseFiles(args []string) ([]string, error) {
	expanded := make([]string, 0, len(args))
	for i, arg := range args {
		if arg == "--" {
			return append(expanded, args[i:]...), nil
		}
		if len(arg) < 2 || arg[0] != '@' {
			expanded = append(expanded, arg)
			continue
		}
		if p.responseFiles++; p.responseFiles > MaxResponseFiles {
			return nil, fmt.Errorf("%s: response files are past the limit of %d; does one name itself?", arg, MaxResponseFiles)
		}
		text, err := p.readFile(arg[1:])
		var inner []string
		if err == nil {
			inner, err = SplitOptions(text)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", arg, err)
		}
		if inner, err = p.expandResponseFiles(inner); err != nil {
			return nil, err
		}
		expanded = append(expanded, inner...)
	}
	return expanded, nil
}

// flag returns row i of the built-in options followed by the extra ones.
func (p *argParser) flag(i int) Flag {
	if i >= len(options) {
		return p.extra[i-len(options)]
	}
	return Flag{Name: options[i].name, Value: options[i].value, Help: options[i].help}
}

// apply applies the option arg, and returns what it leaves of rest.
func (p *argParser) apply(arg string, rest []string) ([]string, error) {
	// The longest name wins, so that -MF is not taken for -M with a value.
	best, flag, value := -1, Flag{}, ""
	for i := range len(options) + len(p.extra) {
		f := p.flag(i)
		if v, ok := f.match(arg); ok && len(f.Name) >= len(flag.Name) {
			best, flag, value = i, f, v
		}
	}
	if best < 0 {
		return nil, p.unknown(arg)
	}
	if flag.Value != "" && !strings.HasSuffix(flag.Name, "*") {
		if arg == flag.Name && len(rest) > 0 {
			value, rest = rest[0], rest[1:]
		}
		if value == "" {
			return nil, fmt.Errorf("%s needs a value, as in %s", flag.Name, flag.Usage())
		}
	}
	var err error
	switch {
	case flag.Set != nil:
		err = flag.Set(value)
	case best >= len(options):
	case options[best].on != nil:
		*options[best].on(p.Options) = true
	case options[best].set != nil:
		err = options[best].set(p, value)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", strings.TrimSuffix(flag.Name, "*"), err)
	}
	return rest, nil
}

const longestJoinedName = len("-MF")

// match reports whether arg is a use of f, and returns a value joined to it.
func (f Flag) match(arg string) (value string, ok bool) {
	name, wildcard := strings.CutSuffix(f.Name, "*")
	switch value, ok = strings.CutPrefix(arg, name); {
	case !ok || value == "" || wildcard:
		return value, ok
	case f.Value == "":
		return "", false
	case len(name) <= longestJoinedName:
		return value, true
	}
	return strings.CutPrefix(value, "=")
}

// Usage returns the option with its value, as help shows it.
func (f Flag) Usage() string {
	switch name, wildcard := strings.CutSuffix(f.Name, "*"); {
	case f.Value == "" || wildcard:
		return name + f.Value
	case len(name) <= longestJoinedName || f.Name == "-include":
		return name + " " + f.Value
	default:
		return name + "=" + f.Value
	}
}

func (p *argParser) unknown(arg string) error {
	name, _, _ := strings.Cut(arg, "=")
	var names []string
	for i := range len(options) + len(p.extra) {
		if f := p.flag(i); f.Name == name {
			return fmt.Errorf("%s takes no value", name)
		} else if f.Help != "" && !strings.HasSuffix(f.Name, "*") {
			names = append(names, f.Name)
		}
	}
	if len(name) <= len("-x") {
		names = nil // every other letter is as near
	}
	return fmt.Errorf("unknown option '%s'%s", arg, didYouMean(name, slices.Values(names)))
}

// SplitOptions splits an option string or a response file at white space.
// Single or double quotes keep a run together. Outside single quotes a
// backslash escapes a quote or a space; before anything else it stays, so
// Windows paths need no doubling.
func SplitOptions(s string) ([]string, error) {
	var args []string
	var arg []byte
	var quote rune
	started := false
	for s != "" {
		r, size := utf8.DecodeRuneInString(s)
		next, nextSize := utf8.DecodeRuneInString(s[size:])
		switch {
		case r == '\\' && quote != '\'' && (next == '"' || quote == 0 && (next == '\'' || next == ' ')):
			arg, started = append(arg, byte(next)), true
			size += nextSize
		case quote != 0 && r == quote:
			quote = 0
		case quote == 0 && (r == '"' || r == '\''):
			quote, started = r, true
		case quote == 0 && unicode.IsSpace(r):
			if started {
				args = append(args, string(arg))
			}
			arg, started = arg[:0], false
		default:
			arg, started = append(arg, s[:size]...), true
		}
		s = s[size:]
	}
	if quote != 0 {
		return nil, errors.New("the options have no closing " + string(quote))
	}
	if started {
		args = append(args, string(arg))
	}
	return args, nil
}

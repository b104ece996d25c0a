package clbuild

import (
	"fmt"
	"slices"
	"strings"

	"github.com/oclcc/oclcc"
)

// A word is one of the options, as it was written and with its quotes removed.
type word struct{ raw, text string }

// split parts options as drivers do: at white space outside double quotes. A backslash keeps a double quote or a space.
// Single quotes mean nothing, so that -DC='1' is a character constant.
func split(options string) (words []word) {
	const space = " \t\n\v\f\r"
	for {
		if options = strings.TrimLeft(options, space); options == "" {
			return words
		}
		var text []byte
		end := 0
		for quoted := false; end < len(options) && (quoted || strings.IndexByte(space, options[end]) < 0); end++ {
			switch rest := options[end:]; {
			case strings.HasPrefix(rest, `\"`), strings.HasPrefix(rest, `\ `) && !quoted:
				text, end = append(text, rest[1]), end+1
			case rest[0] == '"':
				quoted = !quoted
			default:
				text = append(text, rest[0])
			}
		}
		words, options = append(words, word{options[:end], string(text)}), options[end:]
	}
}

// isVendors reports whether an option is one of a vendor's that leave the meaning of the source alone.
func isVendors(option string) bool {
	return option == "-s" || slices.ContainsFunc([]string{
		"-cl-nv-", "-cl-intel-", "-cl-arm-", "-cl-qcom-", "-qcom-", "-cl-amd-", "-cl-img-", "-ze-",
		"-gline-tables-only", "-profiling", "-save-temps", "-fbin-", "-fno-bin-",
	}, func(prefix string) bool { return strings.HasPrefix(option, prefix) })
}

// parseOptions returns oclcc's options, and the vendors' as they were written.
func parseOptions(options string) (settings oclcc.Options, forDriver []string, err error) {
	var args []string
	afterVendors := false
	for _, w := range split(options) {
		// There are no operands, so what is no option is the value of the one before.
		isValue := afterVendors && !strings.HasPrefix(w.text, "-")
		if afterVendors = isVendors(w.text); afterVendors || isValue {
			forDriver = append(forDriver, w.raw)
		} else {
			args = append(args, w.text)
		}
	}
	operands, err := settings.ParseArgs(args, nil)
	if err == nil && len(operands) > 0 {
		err = fmt.Errorf("'%s' is not an option", operands[0])
	}
	return settings, forDriver, err
}

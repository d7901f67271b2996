package cli

import (
	"os"
	"strings"

	"github.com/spf13/cobra"
)

// newCompletion stands in for cobra's own command, which answers an unknown
// shell with help text and success: a shell would then run that text.
func newCompletion() *cobra.Command {
	shells := []string{"bash", "zsh", "fish", "powershell"}
	return &cobra.Command{
		Use:   "completion SHELL",
		Short: "Print a tab-completion script for " + oneOf(shells),
		Example: `  source <(pips completion bash)
  pips completion zsh > "${fpath[1]}/_pips"
  pips completion fish | source
  pips completion powershell | Out-String | Invoke-Expression`,
		ValidArgs: shells,
		RunE: func(cmd *cobra.Command, args []string) error {
			switch root := cmd.Root(); strings.Join(args, " ") {
			case "bash":
				return root.GenBashCompletionV2(os.Stdout, true)
			case "zsh":
				return root.GenZshCompletion(os.Stdout)
			case "fish":
				return root.GenFishCompletion(os.Stdout, true)
			case "powershell":
				return root.GenPowerShellCompletionWithDesc(os.Stdout)
			}
			return usageError{"pips completion needs the name of one shell", "use " + oneOf(shells)}
		},
	}
}

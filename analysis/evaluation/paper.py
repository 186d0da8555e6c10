"""The paper's Figures 1 and 2 beside ours, by 5-fold cross-validation over TimeBank 1.1."""

from analysis.evaluation.events import print_figure_one
from analysis.evaluation.links import print_figure_two


def main() -> None:
    print_figure_one()
    print()
    print_figure_two()


if __name__ == "__main__":
    main()
